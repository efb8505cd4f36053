sheaf_test(user_kernels Sheaf::sheaf)

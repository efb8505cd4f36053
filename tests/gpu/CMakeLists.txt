sheaf_test(gpu sheaf_gpu)

sheaf_test(storage sheaf_storage)

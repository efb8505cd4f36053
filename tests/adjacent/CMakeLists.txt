sheaf_test(adjacent sheaf_formats)

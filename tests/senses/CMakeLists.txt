sheaf_test(senses sheaf_formats)

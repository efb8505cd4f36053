sheaf_test(read_only sheaf_engine)

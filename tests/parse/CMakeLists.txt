sheaf_test(parse sheaf_engine)

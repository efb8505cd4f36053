sheaf_test(storage sheaf_engine)

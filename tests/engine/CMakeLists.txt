sheaf_test(engine sheaf_engine)

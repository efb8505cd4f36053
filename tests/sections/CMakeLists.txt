sheaf_test(sections sheaf_engine)

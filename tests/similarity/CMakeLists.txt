sheaf_test(similarity sheaf_engine)

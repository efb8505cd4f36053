sheaf_test(files sheaf_engine)

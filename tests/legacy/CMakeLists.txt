sheaf_test(legacy Sheaf::legacy Sheaf::sheaf)

sheaf_test(c_api Sheaf::sheaf)
# C++ warns of the fields that the _INIT macros leave to be zero.
target_compile_options(c_api_test PRIVATE -Wno-missing-field-initializers)

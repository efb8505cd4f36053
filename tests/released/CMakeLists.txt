sheaf_test(released Sheaf::sheaf)
target_compile_definitions(released_test PRIVATE SHEAF_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
target_sources(released_test PRIVATE c_calls.c)

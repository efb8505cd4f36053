sheaf_guile_test(guile ${CMAKE_CURRENT_SOURCE_DIR}/run.scm)

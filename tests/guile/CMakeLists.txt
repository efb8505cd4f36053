add_test(NAME guile COMMAND guile ${CMAKE_CURRENT_SOURCE_DIR}/run.scm)
sheaf_runs_guile(guile)

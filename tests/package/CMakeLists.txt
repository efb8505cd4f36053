add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR})
sheaf_runs_guile(package)

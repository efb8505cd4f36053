if(NOT SHEAF_BUILD_TOOLS)
  return()
endif()
find_package(OpenCL REQUIRED)

sheaf_test(cli sheaf_commands)
target_compile_options(cli_test PRIVATE -O0)
add_dependencies(cli_test sheaf_cli sheaf_manual)

# Builds drivers/NAME/libnvidia-opencl.so.1.
function(sheaf_test_driver name source)
  add_library(${name}_driver MODULE drivers/${source})
  set_target_properties(${name}_driver PROPERTIES OUTPUT_NAME nvidia-opencl SUFFIX .so.1
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/drivers/${name})
  add_dependencies(cli_test ${name}_driver)
endfunction()

sheaf_test_driver(mock mock.cc)
target_include_directories(mock_driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})

find_library(POCL_LIBRARY libpocl.so.2)
if(POCL_LIBRARY)
  sheaf_test_driver(pocl pocl_as_nvidia.c)
  target_link_libraries(pocl_driver PRIVATE -Wl,--no-as-needed ${POCL_LIBRARY})
endif()

if(NOT SHEAF_BUILD_TOOLS)
  return()
endif()
find_package(nlohmann_json REQUIRED)

add_library(without_fp64 MODULE without_fp64.c)
target_link_libraries(without_fp64 PRIVATE ${CMAKE_DL_LIBS})

sheaf_test(cli nlohmann_json::nlohmann_json)
target_compile_options(cli_test PRIVATE -O0)
add_dependencies(cli_test sheaf_cli sheaf_manual without_fp64)

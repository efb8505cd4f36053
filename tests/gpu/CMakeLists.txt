find_package(OpenCL REQUIRED)
sheaf_test(gpu sheaf_gpu OpenCL::OpenCL)

# A launch with these arguments must compile, or with WRONG be refused for its arguments.
function(sheaf_launch_test name arguments)
  add_test(NAME launch.${name} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only
    -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_BINARY_DIR}
    -DARGUMENTS=${arguments} ${CMAKE_CURRENT_SOURCE_DIR}/compile/launch.cc)
  if(WRONG IN_LIST ARGN)
    set_tests_properties(launch.${name} PROPERTIES ENVIRONMENT LC_ALL=C PASS_REGULAR_EXPRESSION
      "error: [^\n]*(too (few|many) arguments|gpu::(In|Out|Scalar)<)")
  endif()
endfunction()

sheaf_launch_test(compiles "keys,keys,1U,bounds")
sheaf_launch_test(refuses_too_few "keys,keys,1U" WRONG)
sheaf_launch_test(refuses_too_many "keys,keys,1U,bounds,bounds" WRONG)
sheaf_launch_test(refuses_another_element_type "keys,doubles,1U,bounds" WRONG)
sheaf_launch_test(refuses_another_scalar_type "keys,keys,1.0,bounds" WRONG)
sheaf_launch_test(refuses_writing_to_a_column "keys,keys,1U,column" WRONG)

find_package(GTest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cc)
add_library(sheaf_test_support STATIC ${support_sources})
target_include_directories(sheaf_test_support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(sheaf_test_support PUBLIC GTest::gmock GTest::gtest_main fmt::fmt)
target_compile_definitions(sheaf_test_support PRIVATE SHEAF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Test code is not worth the compile time of full optimisation.
target_compile_options(sheaf_test_support PUBLIC $<$<CONFIG:Release>:-O1>)

# Declares the program NAME_test from the .cc files in the current folder, linked to the rest of the
# arguments. It is one CTest test, so that its cases share one start of OpenCL.
function(sheaf_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE sheaf_test_support ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

# Lets a test's Guile find this build. Guile cannot load a library that needs a sanitizer.
function(sheaf_runs_guile name)
  set_property(TEST ${name} PROPERTY ENVIRONMENT_MODIFICATION
    GUILE_AUTO_COMPILE=set:0
    GUILE_LOAD_PATH=set:${PROJECT_SOURCE_DIR}/bindings/guile
    LD_LIBRARY_PATH=path_list_prepend:${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set_property(TEST ${name} PROPERTY DISABLED ON)
  endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

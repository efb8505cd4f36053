cmake_minimum_required(VERSION 3.25)
# Cap'n Proto's package file needs C as well.
project(Sheaf VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Embedded store of words, word pairs and sections that learns on the GPU")

option(SHEAF_BUILD_TOOLS "Build the sheaf command" ${PROJECT_IS_TOP_LEVEL})
option(SHEAF_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(SHEAF_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(SHEAF_BUILD_PYTHON "Build the Python module, for a Python that has nanobind" OFF)

include(cmake/Settings.cmake)

add_subdirectory(base)
add_subdirectory(storage)
add_subdirectory(gpu)
add_subdirectory(engine)
add_subdirectory(formats)
add_subdirectory(bindings/c)
add_subdirectory(bindings/legacy)
if(SHEAF_BUILD_TOOLS)
  add_subdirectory(tools/cli)
endif()
if(SHEAF_BUILD_PYTHON)
  add_subdirectory(bindings/python)
endif()

if(SHEAF_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(SHEAF_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()

include(cmake/Package.cmake)

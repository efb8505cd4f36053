# Part of SheafDB's build, and a project of its own against an installed one.
cmake_minimum_required(VERSION 3.25)
project(SheafExamples LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Sheaf 0.1 REQUIRED)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

function(example name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

example(cpp_learner cpp/learner.cc Sheaf::sheaf)
example(cpp_key_values cpp/key_values.cc Sheaf::sheaf)
example(cpp_log_likelihood cpp/log_likelihood.cc Sheaf::sheaf)
example(cpp_parse_beside cpp/parse_beside.cc Sheaf::sheaf)
example(c_learner c/learner.c Sheaf::sheaf)
example(c_vectors c/vectors.c Sheaf::sheaf)
example(legacy_self_test legacy/self_test.c Sheaf::legacy)

# One libFuzzer program for each NAME_fuzzer.cc. scripts/fuzz builds and runs them, and gives the
# compiler the flags that instrument the library.
option(SHEAF_BUILD_FUZZERS "Build the fuzzers, which need Clang" OFF)
if(NOT SHEAF_BUILD_FUZZERS)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM fuzzer)
  add_executable(${fuzzer} ${source})
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  if(fuzzer STREQUAL atomese_fuzzer)
    target_link_libraries(${fuzzer} PRIVATE sheaf_formats fmt::fmt)
  else()
    target_link_libraries(${fuzzer} PRIVATE sheaf_engine)
  endif()
endforeach()

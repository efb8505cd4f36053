find_package(RocksDB REQUIRED)

add_library(sheaf_bench_harness STATIC harness.cc floor.cc)
target_link_libraries(sheaf_bench_harness PUBLIC sheaf_engine RocksDB::rocksdb-shared)

add_custom_target(benchmarks)
file(GLOB programs CONFIGURE_DEPENDS *_bench.cc)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE sheaf_bench_harness)
  add_dependencies(benchmarks ${name})
endforeach()
if(TARGET formats_bench)
  target_link_libraries(formats_bench PRIVATE sheaf_formats)
endif()

# CUDA is for this one peer alone, so it is not a language of the project.
find_program(NVCC nvcc)
if(NVCC)
  set(peer ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cub_count)
  add_custom_command(OUTPUT ${peer}
    COMMAND ${NVCC} -O3 -arch=sm_90 ${CMAKE_CURRENT_SOURCE_DIR}/peers/cub_count.cu -o ${peer}
    DEPENDS peers/cub_count.cu)
  add_custom_target(cub_peer DEPENDS ${peer})
  add_dependencies(benchmarks cub_peer)
endif()

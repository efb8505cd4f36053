find_package(benchmark REQUIRED)
find_package(RocksDB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc peers/*.cc)
add_executable(sheaf_bench ${sources})
target_link_libraries(sheaf_bench PRIVATE
  sheaf_formats sheaf_engine benchmark::benchmark RocksDB::rocksdb-shared)

# CUDA is for this one peer alone, so it is not a language of the project.
find_program(NVCC nvcc)
if(NVCC)
  set(peer ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cub_count)
  add_custom_command(OUTPUT ${peer}
    COMMAND ${NVCC} -O3 -arch=sm_90 ${CMAKE_CURRENT_SOURCE_DIR}/peers/cub_count.cu -o ${peer}
    DEPENDS peers/cub_count.cu)
  add_custom_target(cub_peer DEPENDS ${peer})
  add_dependencies(sheaf_bench cub_peer)
endif()

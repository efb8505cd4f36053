find_package(OpenCL REQUIRED)

file(GLOB kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.cl)
set(embedder ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_kernels.cc)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/kernels -DOUTPUT=${embedded} -P ${embedder}
  DEPENDS ${kernels} ${embedder})
set_source_files_properties(${embedded} PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)

sheaf_layer(sheaf_gpu ${embedded})
target_link_libraries(sheaf_gpu PUBLIC sheaf_base PRIVATE OpenCL::OpenCL)

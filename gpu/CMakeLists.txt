find_package(OpenCL REQUIRED)

file(GLOB programs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.cl)
file(GLOB shared_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.h)
list(TRANSFORM programs REPLACE ".*/(.*)" "${PROJECT_BINARY_DIR}/kernels/\\1.h" OUTPUT_VARIABLE launchers)
set(embedder ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_kernels.cc)
add_custom_command(OUTPUT ${embedded} BYPRODUCTS ${launchers}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/kernels -DOUTPUT=${embedded}
    -DLAUNCHERS=${PROJECT_BINARY_DIR}/kernels -P ${embedder}
  DEPENDS ${programs} ${shared_headers} ${embedder})
set_source_files_properties(${embedded} PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)

sheaf_layer(sheaf_gpu ${embedded})
target_link_libraries(sheaf_gpu PUBLIC sheaf_base PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
if(SKBUILD)
  set_source_files_properties(drivers.cc PROPERTIES COMPILE_DEFINITIONS SHEAF_IN_WHEEL)
endif()

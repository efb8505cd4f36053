# Learners load it by its plain name, so it has no version.
add_library(sheaf_legacy SHARED gpu_atomspace.cc indexed_store.cc)
add_library(Sheaf::legacy ALIAS sheaf_legacy)
target_link_libraries(sheaf_legacy PRIVATE Sheaf::sheaf fmt::fmt)
target_include_directories(sheaf_legacy INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(sheaf_legacy PROPERTIES
  OUTPUT_NAME gpu-atomspace EXPORT_NAME legacy INSTALL_RPATH "$ORIGIN")
sheaf_export_only(sheaf_legacy ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

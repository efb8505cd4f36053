# What `cmake --install` and CPack deliver. Nothing in the prefix names the prefix, so it can move.

include(CMakePackageConfigHelpers)

sheaf_export_only(sheaf ${CMAKE_CURRENT_LIST_DIR}/exports.map)

install(TARGETS sheaf sheaf_legacy EXPORT SheafTargets)
install(DIRECTORY include/sheaf TYPE INCLUDE)
install(FILES bindings/legacy/gpu-atomspace.h TYPE INCLUDE)
install(DIRECTORY bindings/guile/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/guile/site/3.0)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/sheaf)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/sheaf)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sheaf)
write_basic_package_version_file(SheafConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT SheafTargets NAMESPACE Sheaf:: DESTINATION ${cmake_folder})
install(FILES cmake/SheafConfig.cmake ${PROJECT_BINARY_DIR}/SheafConfigVersion.cmake
        DESTINATION ${cmake_folder})

file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pkgconfig_to_include
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sheaf.pc.in sheaf.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sheaf.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME sheafdb)
  set(CPACK_PACKAGE_CONTACT "The SheafDB project")
  set(CPACK_PACKAGE_DESCRIPTION "The library with its C++ and C headers, the sheaf command, the Guile module
and libgpu-atomspace.so.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)  # Which also runs ldconfig on installing.
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  # No library names the driver, which the OpenCL loader finds at run time.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS guile-3.0)
  include(CPack)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# From Python 3.12 on, one module serves all later releases.
if(Python_VERSION VERSION_GREATER_EQUAL 3.12 AND TARGET Python::SABIModule)
  set(abi STABLE_ABI)
endif()
nanobind_add_module(sheaf_python ${abi} NB_SUPPRESS_WARNINGS
  arguments.cc call.cc module.cc results.cc)
target_link_libraries(sheaf_python PRIVATE Sheaf::sheaf)
set_target_properties(sheaf_python PROPERTIES OUTPUT_NAME _core INSTALL_RPATH "$ORIGIN")
get_directory_property(nanobind_runtime BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM nanobind_runtime sheaf_python)
target_compile_options(${nanobind_runtime} PRIVATE -w)

if(SKBUILD)
  # A wheel holds no links, so the library's file takes the name that the module asks for.
  set_target_properties(sheaf PROPERTIES VERSION 1)
  set_target_properties(sheaf_cli PROPERTIES INSTALL_RPATH "$ORIGIN")
  install(TARGETS sheaf_python sheaf sheaf_cli
    LIBRARY DESTINATION sheaf COMPONENT python NAMELINK_SKIP
    RUNTIME DESTINATION sheaf COMPONENT python)
  install(FILES _sheaf_command.py DESTINATION . COMPONENT python)
else()
  # With this build's python/ on PYTHONPATH, `import sheaf` works in place.
  set(package ${PROJECT_BINARY_DIR}/python/sheaf)
  set_target_properties(sheaf_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(MAKE_DIRECTORY ${package})
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/sheaf sheaf/*.py)
  foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sheaf/${module} ${package}/${module} SYMBOLIC)
  endforeach()
endif()

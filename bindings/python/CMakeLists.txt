find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(sheaf_python NB_SUPPRESS_WARNINGS arguments.cc call.cc module.cc results.cc)
target_compile_options(nanobind-static PRIVATE -w)
target_link_libraries(sheaf_python PRIVATE Sheaf::sheaf)
set_target_properties(sheaf_python PROPERTIES OUTPUT_NAME _core INSTALL_RPATH "$ORIGIN")

if(SKBUILD)
  # A wheel holds no links, so the library's file takes the name that the module asks for.
  set_target_properties(sheaf PROPERTIES VERSION 1)
  install(TARGETS sheaf_python sheaf LIBRARY DESTINATION sheaf COMPONENT python NAMELINK_SKIP)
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

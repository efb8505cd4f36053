find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

file(GLOB sources CONFIGURE_DEPENDS *.cc commands/*.cc report/*.cc)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(sheaf_commands STATIC ${sources})
target_include_directories(sheaf_commands PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(sheaf_commands
  PUBLIC Sheaf::sheaf fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 ICU::uc Threads::Threads)
# The library does the work, so this code is not worth the compile time of full optimisation.
target_compile_options(sheaf_commands PUBLIC $<$<CONFIG:Release>:-O1>)

add_executable(sheaf_cli main.cc)
target_link_libraries(sheaf_cli PRIVATE sheaf_commands)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(sheaf_cli PROPERTIES OUTPUT_NAME sheaf INSTALL_RPATH "$ORIGIN/${bin_to_lib}")

# The man page and the completions are made from the commands' own declarations.
file(GLOB manual_sources CONFIGURE_DEPENDS manual/*.cc)
add_executable(sheaf_manual_writer ${manual_sources})
target_link_libraries(sheaf_manual_writer PRIVATE sheaf_commands)
set_target_properties(sheaf_manual_writer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(manual ${PROJECT_BINARY_DIR}/share)
add_custom_command(OUTPUT ${manual}/sheaf.1 ${manual}/sheaf.bash ${manual}/_sheaf
  COMMAND sheaf_manual_writer ${manual} DEPENDS sheaf_manual_writer)
add_custom_target(sheaf_manual ALL DEPENDS ${manual}/sheaf.1)

install(TARGETS sheaf_cli)
install(FILES ${manual}/sheaf.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/sheaf.bash RENAME sheaf
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${manual}/_sheaf DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

file(GLOB sources CONFIGURE_DEPENDS *.cc commands/*.cc report/*.cc)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(sheaf_commands STATIC ${sources})
target_link_libraries(sheaf_commands
  PUBLIC sheaf_formats fmt::fmt
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ICU::uc Threads::Threads)
# The library does the work, so this code is not worth the compile time of full optimisation.
target_compile_options(sheaf_commands PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(sheaf_cli main.cc)
target_link_libraries(sheaf_cli PRIVATE sheaf_commands)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(sheaf_cli PROPERTIES OUTPUT_NAME sheaf INSTALL_RPATH "$ORIGIN/${bin_to_lib}")

install(TARGETS sheaf_cli)

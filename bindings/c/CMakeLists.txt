# Compiled apart from the library that it joins, so that it sees the public headers alone.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(sheaf_c OBJECT ${sources})
target_include_directories(sheaf_c PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(sheaf_c PRIVATE fmt::fmt)
target_sources(sheaf PRIVATE $<TARGET_OBJECTS:sheaf_c>)

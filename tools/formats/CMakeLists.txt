find_package(RocksDB REQUIRED)
find_package(SQLite3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(sheaf_formats STATIC ${sources})
# Programs include "formats/formats.h". The library's inner headers stay out of reach.
target_include_directories(sheaf_formats PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(sheaf_formats
  PUBLIC Sheaf::sheaf PRIVATE fmt::fmt RocksDB::rocksdb-shared SQLite::SQLite3)

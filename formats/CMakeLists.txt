find_package(RocksDB REQUIRED)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)

sheaf_layer(sheaf_formats)
target_link_libraries(sheaf_formats
  PUBLIC sheaf_engine PRIVATE RocksDB::rocksdb-shared PkgConfig::sqlite)

target_sources(sheaf PRIVATE $<TARGET_OBJECTS:sheaf_formats>)
target_link_libraries(sheaf PRIVATE sheaf_formats)

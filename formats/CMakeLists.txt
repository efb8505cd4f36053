find_package(RocksDB REQUIRED)
find_package(SQLite3 REQUIRED)

sheaf_layer(sheaf_formats)
target_link_libraries(sheaf_formats
  PUBLIC sheaf_engine PRIVATE RocksDB::rocksdb-shared SQLite::SQLite3)

target_sources(sheaf PRIVATE $<TARGET_OBJECTS:sheaf_formats>)
target_link_libraries(sheaf PRIVATE sheaf_formats)

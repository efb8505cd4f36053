find_package(RocksDB REQUIRED)
sheaf_test(formats sheaf_formats RocksDB::rocksdb-shared ${CSV_LIBRARY})

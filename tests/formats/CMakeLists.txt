find_package(RocksDB REQUIRED)
find_package(LibArchive REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
sheaf_test(formats sheaf_formats RocksDB::rocksdb-shared LibArchive::LibArchive ${CSV_LIBRARY})

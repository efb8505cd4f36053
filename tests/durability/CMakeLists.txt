find_package(RocksDB REQUIRED)

sheaf_test(durability sheaf_engine RocksDB::rocksdb-shared)
target_sources(durability_test PRIVATE ../storage/script.cc)

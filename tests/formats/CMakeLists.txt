find_package(RocksDB REQUIRED)
find_package(LibArchive REQUIRED)
sheaf_test(formats sheaf_formats RocksDB::rocksdb-shared LibArchive::LibArchive)

include(CheckIncludeFile)
check_include_file(csv.h HAVE_LIBCSV)
if(HAVE_LIBCSV)
  target_link_libraries(formats_test PRIVATE csv)
endif()

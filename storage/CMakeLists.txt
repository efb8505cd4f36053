find_package(RocksDB REQUIRED)
find_package(CapnProto REQUIRED)

add_library(sheaf_storage INTERFACE)
target_link_libraries(sheaf_storage INTERFACE sheaf_base)

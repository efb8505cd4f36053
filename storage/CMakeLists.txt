find_package(RocksDB REQUIRED)
find_package(CapnProto REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

file(GLOB schemas CONFIGURE_DEPENDS *.capnp)
capnp_generate_cpp(schema_sources schema_headers ${schemas})

sheaf_layer(sheaf_storage ${schema_sources} ${schema_headers})
target_link_libraries(sheaf_storage
  PUBLIC sheaf_base
  PRIVATE RocksDB::rocksdb-shared CapnProto::capnp ICU::uc)

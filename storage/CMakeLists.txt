find_package(RocksDB REQUIRED)
find_package(CapnProto REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

file(GLOB schemas CONFIGURE_DEPENDS *.capnp)
capnp_generate_cpp(schema_sources schema_headers ${schemas})
set_source_files_properties(${schema_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

sheaf_layer(sheaf_storage ${schema_sources} ${schema_headers})
target_link_libraries(sheaf_storage
  PUBLIC sheaf_base
  PRIVATE RocksDB::rocksdb-shared CapnProto::capnp ICU::uc)

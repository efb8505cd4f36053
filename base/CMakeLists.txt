sheaf_layer(sheaf_base)
target_link_libraries(sheaf_base PUBLIC fmt::fmt PkgConfig::xxhash Threads::Threads)

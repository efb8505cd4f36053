sheaf_layer(sheaf_base)
target_link_libraries(sheaf_base PUBLIC fmt::fmt PkgConfig::xxhash Threads::Threads)
# A fused multiply-add would give MI other bits than the kernels do.
target_compile_options(sheaf_base PRIVATE -ffp-contract=off)

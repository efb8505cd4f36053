add_library(sheaf_gpu INTERFACE)

find_package(LibArchive REQUIRED)
sheaf_test(files sheaf_engine LibArchive::LibArchive)

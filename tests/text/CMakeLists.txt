find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
sheaf_test(text sheaf_engine ICU::uc LibArchive::LibArchive)

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(LibArchive REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)

sheaf_layer(sheaf_engine)
target_link_libraries(sheaf_engine
  PUBLIC sheaf_base sheaf_storage sheaf_gpu
  PRIVATE Eigen3::Eigen ICU::uc ICU::i18n LibArchive::LibArchive simdjson::simdjson ZLIB::ZLIB)
set_source_files_properties(api/version.cc PROPERTIES
  COMPILE_DEFINITIONS SHEAF_VERSION="${PROJECT_VERSION}")
# Eigen is slow to compile, so it stands alone; and slow to run, unless it is optimised.
set_source_files_properties(stages/dense_vectors/eigenvectors.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)

# Programs link this. Tests link the layers, to reach what it hides.
add_library(sheaf SHARED $<TARGET_OBJECTS:sheaf_engine> $<TARGET_OBJECTS:sheaf_storage>)
add_library(Sheaf::sheaf ALIAS sheaf)
target_link_libraries(sheaf PRIVATE sheaf_engine)
target_include_directories(sheaf PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(sheaf PUBLIC cxx_std_20)
# Idle threads and the OpenCL contexts outlast every engine, so the library is never unloaded.
target_link_options(sheaf PRIVATE LINKER:-z,nodelete)
set_target_properties(sheaf PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)

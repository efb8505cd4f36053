# find_package(Sheaf) defines Sheaf::sheaf, for C++ and C, and Sheaf::legacy. The libraries that
# they use are private, so there is nothing else to find.
include(${CMAKE_CURRENT_LIST_DIR}/SheafTargets.cmake)

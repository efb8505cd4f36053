# Someone else's project, in one language: -DLANGUAGE=C|CXX -DSOURCE=FILE [-DSHEAF_URL=GIT_URL].
cmake_minimum_required(VERSION 3.25)
project(Learner LANGUAGES ${LANGUAGE})

if(SHEAF_URL)
  include(FetchContent)
  FetchContent_Declare(Sheaf GIT_REPOSITORY ${SHEAF_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Sheaf)
else()
  find_package(Sheaf 0.1 REQUIRED)
endif()

add_executable(learner ${SOURCE})
target_link_libraries(learner PRIVATE Sheaf::sheaf)

# A separate project that uses the library: an installed one or, given OPTREE_URL, one from git.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(OPTREE_URL)
  include(FetchContent)
  FetchContent_Declare(optree GIT_REPOSITORY ${OPTREE_URL} GIT_TAG ${OPTREE_REVISION})
  FetchContent_MakeAvailable(optree)
else()
  find_package(optree 0.1 REQUIRED)
endif()

add_executable(list_functions list_functions.cpp)
target_link_libraries(list_functions PRIVATE optree::optree)

# A target that is exported whenever it is compiled.
add_library(exported OBJECT EXCLUDE_FROM_ALL exported.cpp)
optree_export(exported scope=used)

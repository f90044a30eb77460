cmake_minimum_required(VERSION 3.21)
project(optree VERSION 0.1.0 DESCRIPTION "GCC's GENERIC trees as an operation tree in JSON" LANGUAGES CXX)

option(OPTREE_WERROR "Treat warnings as errors" OFF)
option(OPTREE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags for a release build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections -fdata-sections
  $<$<BOOL:${OPTREE_WERROR}>:-Werror>)

add_subdirectory(converter)
add_subdirectory(plugin)
if(OPTREE_TESTS AND TARGET optree_plugin)
  enable_testing()
  add_subdirectory(tests)
endif()

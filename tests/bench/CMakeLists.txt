# For scripts/bench, which installs simdjson.
find_package(simdjson QUIET)
if(simdjson_FOUND)
  add_executable(library_bench EXCLUDE_FROM_ALL library_bench.cpp)
  target_link_libraries(library_bench PRIVATE optree_internals simdjson::simdjson)
endif()

target_sources(test_fuzz PRIVATE targets.cpp)

# Only scripts/fuzz builds this, with clang.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp targets.cpp)
target_include_directories(fuzzer PRIVATE ..)
target_link_libraries(fuzzer PRIVATE optree_internals)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

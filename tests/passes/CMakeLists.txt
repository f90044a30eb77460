add_corpus_test("passes keep the behaviour of their own inputs"
  passes ${PROJECT_SOURCE_DIR}/tests/inputs/passes)
add_corpus_test("passes keep the behaviour of torture tests" passes gcc.c-torture/execute --sample 40)
add_corpus_test("passes keep the behaviour of random programs" passes csmith tangles --sample 4)
add_corpus_test("passes keep C++ trees sound" passes g++.dg gtest --sample 60)

# For scripts/pass-figures.
add_executable(time_passes EXCLUDE_FROM_ALL time_passes.cpp)
target_link_libraries(time_passes PRIVATE optree::optree)

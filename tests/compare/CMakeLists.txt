add_corpus_test("exports match GCC's dumps" compare duktape gtest gcc.c-torture/execute g++.dg --sample 100)
add_corpus_test("compare catches seeded changes" compare-changes duktape gtest g++.dg/init gcc.c-torture/execute
  --sample 15)
add_corpus_test("compare knows the names of namesakes" compare ${PROJECT_SOURCE_DIR}/tests/inputs/names --flags=-std=c++20)

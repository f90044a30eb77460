add_corpus_test("C exports are sound and harmless" export --sample 40)
add_corpus_test("C++ exports are sound and harmless" export g++.dg g++.old-deja --sample 100)
add_corpus_test("the export has each symbol of the object" symbols g++.dg g++.old-deja --sample 40)
add_corpus_test("what is not elided is what runs" elision)
add_corpus_test("large C++ programs are sound" export gtest ${PROJECT_SOURCE_DIR}/tests/inputs/coroutine.cpp
  ${PROJECT_SOURCE_DIR}/tests/inputs/ranges.cpp --flags=-std=c++20 --plugin-arg scope=all)
add_test(NAME "plugin: the corpus checks fail on wrong exports"
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_export_checks.py ${PROJECT_BINARY_DIR} ${plugin_gcc})

add_corpus_test("no mode of the compiler is disturbed" modes --sample 8)
add_corpus_test("invalid source gets GCC's own errors" invalid --sample 30)
add_corpus_test("the check of modes fails if the object changes" modes gcc.c-torture/execute --sample 1 --plugin-arg embed)
add_corpus_test("the check of invalid source fails on another error" invalid gcc.dg --sample 1 --plugin-arg colour=red)
set_tests_properties("corpus: the check of modes fails if the object changes"
  "corpus: the check of invalid source fails on another error"
  PROPERTIES PASS_REGULAR_EXPRESSION "FAILED [^\n]*the plugin changes")

add_corpus_test("no two C++ symbols share a name" names ${PROJECT_SOURCE_DIR}/tests/inputs/names --flags=-std=c++20)
add_corpus_test("no two symbols of GCC's C++ tests share a name" names g++.dg/abi g++.dg/cpp2a --sample 20)
add_corpus_test("each attribute and pragma changes the export" attributes --sample 4)
add_corpus_test("the check of attributes fails if they are lost" attributes gnu --sample 1 "--flags=-D__attribute__\\(x\\)=")
set_tests_properties("corpus: the check of attributes fails if they are lost"
  PROPERTIES PASS_REGULAR_EXPRESSION "FAILED [^\n]*the export stays the same")

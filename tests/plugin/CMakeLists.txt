add_corpus_test("C exports are sound and harmless" export --sample 40)
add_corpus_test("C++ exports are sound and harmless" export g++.dg g++.old-deja --sample 100)
add_corpus_test("the export has each symbol of the object" symbols g++.dg g++.old-deja --sample 40)
add_corpus_test("what is not elided is what runs" elision)
add_corpus_test("large C++ programs are sound" export gtest ${PROJECT_SOURCE_DIR}/tests/inputs/coroutine.cpp
  ${PROJECT_SOURCE_DIR}/tests/inputs/ranges.cpp --flags=-std=c++20 --plugin-arg scope=all)
add_test(NAME "plugin: the corpus checks fail on wrong exports"
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_export_checks.py ${PROJECT_BINARY_DIR} ${plugin_gcc})

set(own_cases ${PROJECT_SOURCE_DIR}/tests/cases)
add_corpus_test("calls has the direct calls of GCC's call graph" calls stb ${own_cases} g++.dg/init g++.dg/eh --sample 25)
add_corpus_test("layout agrees with the DWARF and pahole" layouts stb ${own_cases} g++.dg/abi g++.dg/inherit --sample 25)
add_corpus_test("diff sees through a disguised copy" diff-same)
add_corpus_test("diff names seeded changes" diff-changes --sample 20)
add_test(NAME "query: the corpus checks fail on wrong answers"
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_checks.py ${PROJECT_BINARY_DIR} ${plugin_gcc})

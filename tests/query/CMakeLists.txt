set(own_cases ${PROJECT_SOURCE_DIR}/tests/cases)
add_corpus_test("calls has the direct calls of GCC's call graph" calls stb ${own_cases} g++.dg/init g++.dg/eh --sample 25)
add_corpus_test("layout agrees with the DWARF and pahole" layouts stb ${own_cases} g++.dg/abi g++.dg/inherit --sample 25)
add_corpus_test("diff sees through a disguised copy" diff-same)
add_corpus_test("diff names seeded changes" diff-changes --sample 20)
add_test(NAME "query: the corpus checks fail on wrong answers"
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_checks.py ${PROJECT_BINARY_DIR} ${plugin_gcc})

# The check of the linked view. scripts/check-linked runs it on real programs.
add_executable(check_linked check_linked.cpp)
target_link_libraries(check_linked PRIVATE optree::optree PkgConfig::elf)
set_target_properties(check_linked PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_dependencies(test_query check_linked)

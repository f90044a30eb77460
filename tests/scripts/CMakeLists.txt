add_test(NAME "scripts: the corpus runner" COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_corpus.py)

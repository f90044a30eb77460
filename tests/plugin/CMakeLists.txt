add_corpus_test("C exports are sound and harmless" export --sample 40)
add_corpus_test("C++ exports are sound and harmless" export g++.dg g++.old-deja --sample 100)

set(programs ${PROJECT_SOURCE_DIR}/tests/inputs/emit_c/programs)
add_corpus_test("emitted C runs as GCC's tests do" emit-c
  gcc.c-torture/execute gcc.c-torture/execute/ieee gcc.dg/torture --sample 25)
add_corpus_test("emitted C runs as GCC's tests do at -O2" emit-c
  gcc.c-torture/execute gcc.c-torture/execute/ieee gcc.dg/torture ${programs} --sample 12 --flags=-O2)
add_corpus_test("emitted C runs after genericization" emit-c
  gcc.c-torture/execute ${programs} --sample 12 --plugin-arg stage=original)
add_corpus_test("emitted C prints csmith's checksums" emit-c csmith --sample 8)
add_corpus_test("emitted C keeps extensions, and runs JavaScript" emit-c ${programs} duktape)

set(compiled ${PROJECT_SOURCE_DIR}/tests/inputs/emit_c/compiled)
add_corpus_test("emitted C has the symbols of its source" symbols
  ${compiled} ${programs} gcc.c-torture/execute gcc.c-torture/compile gcc.dg/torture --sample 12)
add_corpus_test("emitted C has the volatile accesses of its source" volatile
  ${compiled} ${programs} gcc.c-torture/execute gcc.c-torture/compile gcc.dg/torture --sample 10)

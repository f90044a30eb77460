// Seeded damage to our own outputs: whatever it is, it ends in a result or an Error.
#include <map>

#include "fuzz/damager.h"
#include "fuzz/targets.h"
#include "support/catch.h"

using namespace optree::test;

constexpr int rounds = 600;

TEST_CASE("a damaged export never crashes the reader or what follows it") {
  const std::string name = GENERATE("anon_unions.c", "escaping_size.c", "nested_function.c", "omp_clauses.c",
                                    "range_init.c", "string_bytes.c", "implicit_dtor.cpp");
  const Workspace workspace;
  Damager damager(workspace.must(
      "gcc -fplugin=optree.so -fplugin-arg-optree-out=- -fopenmp -S \"$SOURCE/tests/cases/" + name + '"'));
  std::map<Reached, int> counts;
  for (int round = 0; round < rounds; ++round) ++counts[try_export(damager.next())];
  CHECK(counts.size() == 3);
}

TEST_CASE("a damaged dump never crashes the comparison") {
  const std::string form = GENERATE("", "-raw");
  const Workspace workspace;
  const std::string json =
      workspace.must("gcc -fplugin=optree.so -fplugin-arg-optree-out=- -fdump-tree-original" + form +
                     "=dump -S \"$SOURCE/tests/cases/stmt_expr.c\"");
  REQUIRE(try_dump(workspace.read("dump"), json) == Reached::sound);
  Damager damager(workspace.read("dump"));
  int caught = 0;
  for (int round = 0; round < rounds; ++round)
    caught += try_dump(damager.next(), json) != Reached::sound ? 1 : 0;
  CHECK(caught > rounds / 4);
}

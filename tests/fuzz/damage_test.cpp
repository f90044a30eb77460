// Seeded damage to our own outputs: whatever it is, it ends in a result or an Error.
#include <map>
#include <random>

#include "fuzz/targets.h"
#include "support/catch.h"

using namespace optree::test;

namespace {

/// Changes one word, number or line. Most such changes keep the syntax, and so reach the deeper checks.
class Damager {
 public:
  explicit Damager(std::string text) : text_(std::move(text)) {
    for (std::size_t at = 0; at < text_.size(); ++at) {
      const std::size_t end = text_.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789", at);
      if (end == at || end == std::string::npos) continue;
      (std::isdigit(text_[at]) != 0 ? numbers_ : words_).push_back({at, end - at});
      at = end;
    }
  }

  std::string next() {
    const unsigned way = random_() % 8;
    const std::vector<Token>& tokens = way < 4 ? numbers_ : words_;
    const Token target = tokens[random_() % tokens.size()];
    const Token other = tokens[random_() % tokens.size()];
    std::string damaged = text_;
    if (way == 0)
      return damaged.replace(target.at, target.size, random_() % 2 == 0 ? "4000000000000000000" : "-1");
    if (way == 7) return damaged.erase(target.at, random_() % 80);
    return damaged.replace(target.at, target.size, text_, other.at, other.size);
  }

 private:
  struct Token {
    std::size_t at;
    std::size_t size;
  };

  std::string text_;
  std::vector<Token> numbers_;
  std::vector<Token> words_;
  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the run must be repeatable.
};

constexpr int rounds = 600;

}  // namespace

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

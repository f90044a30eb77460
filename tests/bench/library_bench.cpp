// usage: library_bench EXPORT          only loads it
//        library_bench EXPORT REPEAT   prints the least CPU seconds of each step, as JSON
#include <simdjson.h>

#include <ctime>
#include <iostream>
#include <nlohmann/json.hpp>

#include "io/input_file.h"
#include "optree/editor.h"
#include "optree/io.h"
#include "optree/verify.h"

namespace {

using namespace optree;

using IdleHandler = nlohmann::detail::json_sax_acceptor<nlohmann::json>;

std::size_t count_uses(const Module& module) {
  std::size_t uses = 0;
  for (const Op op : module.root().subtree()) uses += op.result() ? op.result().uses().count() : 0;
  return uses;
}

/// Replaces each integer constant by a copy.
std::size_t renew_constants(Module& module) {
  Editor editor(module);
  std::vector<Op> constants;
  for (const Op op : module.root().subtree()) {
    if (op.is(Kind::integer_cst)) constants.push_back(op);
  }
  for (const Op op : constants) {
    editor.replace_all_uses(op.result(), editor.clone(op, Position::before(op)).result());
    editor.erase(op);
  }
  return constants.size();
}

std::size_t count_rows(const std::string& path) {
  simdjson::dom::parser parser;
  std::size_t rows = 0;
  const simdjson::dom::array definitions = parser.load(path)["definitions"];
  for (const simdjson::dom::element definition : definitions) rows += definition.get_array().size();
  return rows;
}

void measure(const std::string& path, int repeat) {
  Module module = load(path);
  const std::pair<const char*, std::function<std::size_t()>> steps[] = {
      {"load", [&] { return load(path).id_limit(); }},
      {"sax",
       [&] {
         IdleHandler handler;
         return std::size_t{nlohmann::json::sax_parse(read_file(path), &handler)};
       }},
      {"dom", [&] { return nlohmann::json::parse(read_file(path)).size(); }},
      {"simdjson", [&] { return count_rows(path); }},
      {"walk", [&] { return count_uses(module); }},
      {"verify", [&] { return verify(module).size(); }},
      {"edit", [&] { return renew_constants(module); }},
      {"save", [&] { return serialize(module).size(); }}};
  nlohmann::json least;
  for (int round = 0; round < repeat; ++round) {
    for (const auto& [name, step] : steps) {
      const std::clock_t start = std::clock();
      // Keeping the result keeps the work from being optimized away.
      least["result"] = step();
      const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      least[name] = std::min(seconds, least.value(name, seconds));
    }
  }
  std::cout << least << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 3) measure(argv[1], std::stoi(argv[2]));
  if (argc == 2) load(argv[1]);
  return argc == 2 || argc == 3 ? 0 : 2;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

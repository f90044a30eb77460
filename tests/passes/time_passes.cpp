// usage: time_passes EXPORT [COPIES]
// Prints, as JSON, the least CPU seconds that loading and each pass take on so many copies of the export's
// code.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <map>
#include <string>
#include <vector>

#include "optree/editor.h"
#include "optree/io.h"
#include "optree/passes.h"

using namespace optree;

namespace {

void multiply(Module& module, int copies) {
  Editor editor(module);
  const std::vector<Value> globals(module.globals().begin(), module.globals().end());
  const Op last = module.root().last_child();
  for (int copy = 1; copy < copies; ++copy) {
    ValueMap values;
    for (const Value global : globals) {
      const TextId name = editor.intern(std::string(global.name()) + '_' + std::to_string(copy));
      const ListId attributes = AttributeBuilder(editor, global.attributes()).remove(Key::symbol).finish();
      values.set(global, editor.add_global({global.register_kind(), name, global.type().id(), attributes}));
    }
    editor.clone(module.root().first_child(), last, Position::end_of(module.root()), values);
  }
}

std::string multiplied(const std::string& path, int copies) {
  Module module = load(path);
  multiply(module, copies);
  return serialize(module);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 2) throw Error("usage: time_passes EXPORT [COPIES]");
  const std::string json = multiplied(arguments[1], count > 2 ? std::stoi(arguments[2]) : 1);
  std::map<std::string, double> least;
  const auto measure = [&](std::string_view name, auto job) {
    const std::clock_t start = std::clock();
    job();
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    double& known = least.try_emplace(std::string(name), seconds).first->second;
    known = std::min(known, seconds);
  };
  for (int round = 0; round < 3; ++round) {
    Module module;
    measure("load", [&] { module = parse(json); });
    for (const Pass& pass : all_passes()) measure(pass.name, [&] { pass.run(module); });
  }
  for (const auto& [name, seconds] : least)
    std::printf("%s\"%s\":%f", name == least.begin()->first ? "{" : ",", name.c_str(), seconds);
  std::puts("}");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}

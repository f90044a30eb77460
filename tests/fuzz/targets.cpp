#include "fuzz/targets.h"

#include <sys/mman.h>

#include "draw/draw.h"
#include "model/descriptor.h"
#include "optree/compare.h"
#include "optree/diff.h"
#include "optree/emit_c.h"
#include "optree/io.h"
#include "optree/passes.h"
#include "optree/print.h"
#include "optree/print_gcc.h"
#include "optree/raw_dump.h"
#include "optree/verify.h"
#include "query/reports.h"

namespace optree::test {
namespace {

/// Returns whether the step ended without an Error.
template <typename Step>
bool completes(Step step) {
  try {
    step();
    return true;
  } catch (const Error&) {
    return false;
  }
}

template <typename Query>
void report(Query query) {
  completes([&] {
    const auto answer = query();
    as_text(answer);
    as_json(answer);
  });
}

/// The queries read files.
void try_queries(std::string_view json) {
  const Descriptor file(::memfd_create("export", 0));
  if (::write(file.get(), json.data(), json.size()) != std::ssize(json))
    throw std::runtime_error("no memory file");
  const std::vector<std::string> paths = {"/proc/self/fd/" + std::to_string(file.get())};
  // Each query loads the file again, so an input gets only one.
  switch (std::hash<std::string_view>()(json) % 5) {
    case 0: return report([&] { return find_calls(paths, {"*"}, {}); });
    case 1: return report([&] { return find_uses(paths, {"*"}); });
    case 2: return report([&] { return find_layouts(paths, {"*"}); });
    case 3: return report([&] { return find_declarations(paths, {.all = true}); });
    default: completes([&] { diff(paths[0], paths[0], {.all = true}); });
  }
}

}  // namespace

Reached try_export(std::string_view json) {
  Module module;
  if (!completes([&] { module = parse(json); })) return Reached::nothing;
  if (!verify(module).empty()) return Reached::loaded;
  print(module, {.all = true});
  completes([&] { emit_c(module); });
  completes([&] { as_dot(draw_module(module, {})); });
  try_queries(json);
  completes([&] { print_gcc(parse(serialize(module)), {}, [](std::string_view) {}); });
  for (const Pass& pass : all_passes()) {
    if (!completes([&] { pass.run(module); })) break;
  }
  return Reached::sound;
}

Reached try_dump(std::string_view dump, std::string_view json) {
  if (is_raw_dump(dump)) completes([&] { as_dot(draw_raw_dump(dump, "dump", {})); });
  bool matches = false;
  if (!completes([&] { matches = compare(parse(json), dump, "dump").findings.empty(); }))
    return Reached::nothing;
  return matches ? Reached::sound : Reached::loaded;
}

}  // namespace optree::test

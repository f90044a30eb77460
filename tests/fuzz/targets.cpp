#include "fuzz/targets.h"

#include "optree/compare.h"
#include "optree/emit_c.h"
#include "optree/io.h"
#include "optree/passes.h"
#include "optree/print.h"
#include "optree/print_gcc.h"
#include "optree/verify.h"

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

}  // namespace

Reached try_export(std::string_view json) {
  Module module;
  if (!completes([&] { module = parse(json); })) return Reached::nothing;
  if (!verify(module).empty()) return Reached::loaded;
  print(module, {.all = true});
  completes([&] { emit_c(module); });
  completes([&] { print_gcc(parse(serialize(module)), {}, [](std::string_view) {}); });
  for (const Pass& pass : all_passes()) {
    if (!completes([&] { pass.run(module); })) break;
  }
  return Reached::sound;
}

Reached try_dump(std::string_view dump, std::string_view json) {
  bool matches = false;
  if (!completes([&] { matches = compare(parse(json), dump, "dump").findings.empty(); }))
    return Reached::nothing;
  return matches ? Reached::sound : Reached::loaded;
}

}  // namespace optree::test

#include "print/versions.h"

#include "model/text.h"
#include "names/functions.h"

namespace optree {

std::string print_versions(Project& project, const PrintOptions& options, const TextSink& sink,
                           const UnitPrinter& print_unit) {
  Program& program = project.program();
  const std::vector<FoundFunction> found = find_versions(program, {options.function, true});
  std::string changed;
  for (auto next = found.begin(); next != found.end();) {
    program.with_unit(next->unit, [&](UnitIdentity& unit) {
      sink("; " + printable(unit.export_path()) + '\n');
      for (PrintOptions one = options; next != found.end() && next->unit == unit.index(); ++next) {
        one.function = next->key;
        const std::string source =
            print_unit ? print_unit(unit.module(), one, sink) : print(unit.module(), one, sink);
        if (changed.empty()) changed = source;
      }
    });
  }
  return changed;
}

}  // namespace optree

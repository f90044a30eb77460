#include "draw/draw.h"

#include <fmt/core.h>

#include "exports/exports.h"
#include "io/file_kind.h"
#include "io/input_file.h"
#include "io/output_guard.h"
#include "names/functions.h"
#include "optree/raw_dump.h"

namespace optree {

void require_readable(std::size_t boxes, const DrawOptions& options, std::string_view hint) {
  if (boxes <= options.limit) return;
  throw Error(fmt::format("the picture would have more than {} boxes, too many to read; {}, or raise --limit",
                          options.limit, hint));
}

std::string_view narrowing_hint(const DrawOptions& options) {
  if (options.function.empty())
    return options.hide_types ? "narrow it with --function NAME"
                              : "narrow it with --function NAME or --hide-types";
  return options.hide_types ? "use optree print" : "narrow it with --hide-types";
}

Picture draw_function(Project& project, const DrawOptions& options, std::string& note) {
  Program& program = project.program();
  const std::vector<FoundFunction> found = find_versions(program, {options.function});
  if (found.size() > 1)
    note = fmt::format("note: this is the version of {}; {} has another, and can be drawn by itself",
                       program.path(found[0].unit), program.path(found[1].unit));
  DrawOptions one = options;
  one.function = found.front().key;
  Picture picture;
  program.with_unit(found.front().unit,
                    [&](UnitIdentity& unit) { picture = draw_module(unit.module(), one); });
  return picture;
}

Picture draw_file(const std::string& path, const DrawOptions& options, const std::string& output,
                  Freshness& freshness) {
  const std::string name = input_name(path);
  if (holds_export(path)) {
    const Module module = load_sound(path, &freshness);
    require_not_source(module, output);
    return draw_module(module, options);
  }
  // A pipe can be read only once, so its text must show what it is.
  const std::string text = read_dump_file(path);
  if (is_raw_dump(text)) return draw_raw_dump(text, name, options);
  if (std::string_view(text)
          .substr(std::min(text.find_first_not_of('\n'), text.size()))
          .starts_with(";; Function"))
    throw Error(name + ": a text dump has no graph; compile with -fdump-tree-original-raw");
  const Module module = parse(text, name);
  if (const auto violations = verify(module, {.most = 1}); !violations.empty())
    throw Unsound(name + ": " + violations.front().message);
  require_not_source(module, output);
  return draw_module(module, options);
}

}  // namespace optree

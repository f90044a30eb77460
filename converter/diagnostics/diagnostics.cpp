#include "optree/diagnostics.h"

#include <filesystem>
#include <ostream>
#include <utility>

#include "diagnostics/excerpt.h"
#include "io/input_file.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

/// Empty if it cannot be read. `#line` can name anything, and a device or pipe might never end.
std::string read_source(const std::filesystem::path& path) {
  std::error_code ignored;
  try {
    return std::filesystem::is_regular_file(path, ignored) ? read_file(path.string()) : std::string();
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

Diagnostics::Diagnostics(const Module& module, std::ostream& out, std::string source_folder)
    : module_(module), out_(out), source_folder_(source_folder.empty() ? "." : std::move(source_folder)) {}

const std::vector<std::string_view>& Diagnostics::lines_of(FileId file) {
  const auto [entry, is_new] = sources_.try_emplace(file.index);
  Source& source = entry->second;
  if (is_new) {
    source.text = read_source(std::filesystem::path(source_folder_) / module_.file(file).path);
    source.lines = split_lines(source.text);
  }
  return source.lines;
}

void Diagnostics::name_function(Op inner, const Location& location) {
  const Op function = inner.is(Kind::function_decl) ? inner : inner.enclosing(Kind::function_decl);
  if (function == std::exchange(function_, function)) return;
  out_ << (location ? printable(module_.file(location.file).path) : module_.describe({}));
  if (function) {
    out_ << ": In function '" << printable(function.operand(0).qualified_name()) << "':\n";
  } else {
    out_ << ": At top level:\n";
  }
}

void Diagnostics::write(Severity severity, const Location& location, std::string_view message) {
  out_ << module_.describe(location) << ": " << name_of(severity) << ": " << printable(message) << '\n';
  if (location) out_ << excerpt(lines_of(location.file), location);
}

void Diagnostics::report(Severity severity, Op op, std::string_view message) {
  const Location location = op.nearest_location();
  if (op && severity != Severity::note) name_function(op, location);
  report(severity, location, message);
}

void Diagnostics::report(Severity severity, Value value, std::string_view message) {
  if (!value || !value.location()) return report(severity, value ? value.owner() : Op(), message);
  if (severity != Severity::note) name_function(value.owner(), value.location());
  report(severity, value.location(), message);
}

void Diagnostics::report(Severity severity, const Location& location, std::string_view message) {
  if (severity != Severity::note) ++count_;
  write(severity, location, message);
  for (MacroId id = location.macro; id; id = module_.macro(id).parent) {
    const Macro& macro = module_.macro(id);
    const Location definition = module_.location(macro.definition);
    const bool is_written = definition && definition.caret.line != 0;
    write(Severity::note, is_written ? definition : location,
          "in expansion of macro '" + std::string(module_.text(macro.name)) + '\'');
  }
}

}  // namespace optree

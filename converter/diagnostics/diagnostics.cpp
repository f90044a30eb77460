#include "optree/diagnostics.h"

#include <ostream>
#include <utility>

#include "diagnostics/excerpt.h"
#include "model/text.h"

namespace optree {
namespace {

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

}  // namespace

Diagnostics::Diagnostics(const Module& module, std::ostream& out, std::string source_root)
    : module_(module), out_(out), sources_(std::make_shared<SourceLines>(module, std::move(source_root))) {}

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
  if (location) out_ << excerpt(*sources_, location);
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

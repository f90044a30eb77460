#include "query/reports.h"

#include <array>

#include "model/text.h"
#include "query/json_report.h"

namespace optree {
namespace {

std::string_view name_of(CallKind kind) {
  static constexpr std::array<std::string_view, 4> names = {"call", "virtual", "indirect", "address"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view name_of(Access access) {
  static constexpr std::array<std::string_view, 4> names = {"read", "write", "read-write", "address"};
  return names[static_cast<std::size_t>(access) - 1];
}

/// One finding: "file:line:column: what [note; note]".
void add_line(std::string& out, const SourcePlace& place, const std::string& unit, const std::string& what,
              std::vector<std::string> notes = {}) {
  if (!place.macros.empty()) {
    const bool is_nested = place.macros.size() > 1;
    notes.push_back("macro " + place.macros.front() + (is_nested ? ", through " + place.macros.back() : ""));
  }
  if (!unit.empty()) notes.push_back("as in " + unit);
  out += place.text() + ": " + printable(what);
  for (const std::string& note : notes) (out += &note == notes.data() ? " [" : "; ") += printable(note);
  out += notes.empty() ? "\n" : "]\n";
}

std::string action_of(const CallSite& call) {
  if (call.kind == CallKind::address) return " takes the address of " + call.callee.name;
  if (call.kind != CallKind::indirect) return " calls " + call.callee.name;
  return call.callee.name.empty() ? " calls through a pointer"
                                  : " calls through the pointer " + call.callee.name;
}

std::vector<std::string> notes_of(const CallSite& call) {
  std::vector<std::string> notes;
  if (call.kind == CallKind::virtual_) notes.emplace_back("virtual");
  if (!call.may_reach.empty()) notes.push_back("may reach " + call.may_reach);
  if (call.is_implicit) notes.emplace_back("implicit");
  if (call.cleanup == "exception") notes.emplace_back("on an exception");
  if (call.cleanup == "scope") notes.emplace_back("at the end of the scope");
  if (call.cleanup == "full-expression") notes.emplace_back("at the end of the full expression");
  return notes;
}

void add_linkage(JsonReport& report, const Declaration& declaration) {
  report.text("linkage", declaration.linkage).texts("specifiers", declaration.specifiers);
  declaration.symbols.empty() ? report.null("symbol") : report.text("symbol", declaration.symbols.front());
  if (declaration.symbols.size() > 1) report.texts("symbols", declaration.symbols);
  report.flag("symbol_unknown", declaration.is_symbol_unknown).boolean("defined", declaration.is_defined);
}

}  // namespace

std::string as_text(std::span<const CallSite> calls) {
  std::string out;
  for (const CallSite& call : calls)
    add_line(out, call.place, call.unit, call.caller.name + action_of(call), notes_of(call));
  return out;
}

std::string as_json(std::span<const CallSite> calls) {
  JsonReport report;
  report.objects({}, calls, [&](const CallSite& call) {
    report.place(call.place)
        .text_if_any("unit", call.unit)
        .text("kind", name_of(call.kind))
        .text("caller", call.caller.name);
    call.kind == CallKind::indirect ? report.null("callee").text_if_any("pointer", call.callee.name)
                                    : report.text("callee", call.callee.name);
    report.flag("implicit", call.is_implicit)
        .text_if_any("cleanup", call.cleanup)
        .text_if_any("may_reach", call.may_reach);
  });
  return report.finish();
}

std::string as_text(std::span<const UseSite> uses) {
  std::string out;
  for (const UseSite& use : uses)
    add_line(out, use.place, use.unit,
             std::string(name_of(use.access)) + " of " + use.used.name + " in " + use.user.name);
  return out;
}

std::string as_json(std::span<const UseSite> uses) {
  JsonReport report;
  report.objects({}, uses, [&](const UseSite& use) {
    report.place(use.place)
        .text_if_any("unit", use.unit)
        .text("access", name_of(use.access))
        .text("name", use.used.name)
        .text("in", use.user.name);
  });
  return report.finish();
}

std::string as_text(std::span<const Declaration> declarations) {
  std::string out;
  for (const Declaration& declaration : declarations) {
    std::vector<std::string> notes = declaration.specifiers;
    for (const std::string& symbol : declaration.symbols) {
      if (symbol != declaration.name) notes.push_back("symbol " + symbol);
    }
    if (declaration.is_symbol_unknown) notes.emplace_back("symbol not known");
    if (declaration.layout && declaration.layout->is_incomplete) notes.emplace_back("incomplete");
    const std::string sort = declaration.layout ? "type" : declaration.kind;
    add_line(out, declaration.place, declaration.unit, sort + ": " + declaration.text, std::move(notes));
  }
  return out;
}

std::string as_json(std::span<const Declaration> declarations) {
  JsonReport report;
  report.objects({}, declarations, [&](const Declaration& declaration) {
    report.place(declaration.place)
        .text_if_any("unit", declaration.unit)
        .text("kind", declaration.kind)
        .text("name", declaration.name);
    report.text("declaration", declaration.text).text_if_any("type", declaration.type);
    report.text_if_any("resolved_type", declaration.resolved).text_if_any("value", declaration.value);
    if (!declaration.linkage.empty()) add_linkage(report, declaration);
    if (!declaration.returns.empty()) {
      report.text("returns", declaration.returns).boolean("variadic", declaration.is_variadic);
      report.objects("parameters", declaration.parameters, [&](const Parameter& parameter) {
        report.text("name", parameter.name).text("type", parameter.type);
      });
    }
    if (declaration.layout) add_contents(report, *declaration.layout);
  });
  return report.finish();
}

}  // namespace optree

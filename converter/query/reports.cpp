#include "query/reports.h"

#include <array>

#include "json/report.h"
#include "model/text.h"

namespace optree {
namespace {

std::string_view name_of(CallKind kind) {
  static constexpr std::array<std::string_view, 5> names = {"call", "virtual", "indirect", "address",
                                                            "macro"};
  return names[static_cast<std::size_t>(kind)];
}

std::string definitions_note(const Declaration& declaration) {
  if (declaration.definitions.empty() || declaration.definitions == std::vector{declaration.place}) return {};
  std::string note = "defined at ";
  for (const SourcePlace& place : declaration.definitions)
    note.append(&place == declaration.definitions.data() ? "" : " or ").append(place.text());
  return note;
}

void add_placed(JsonReport& report, std::string_view key, std::span<const PlacedParty> parties) {
  if (!parties.empty())
    report.objects(key, parties, [&](const PlacedParty& party) {
      report.text("name", party.name).text("id", party.identity).place(party.place);
    });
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
  const std::string& callee = call.callee.short_name;
  if (call.kind == CallKind::address) return " takes the address of " + callee;
  if (call.kind == CallKind::macro) return " expands " + callee;
  if (call.kind != CallKind::indirect) return " calls " + callee;
  return callee.empty() ? " calls through a pointer" : " calls through the pointer " + callee;
}

template <typename Parties>
std::string list_of(const Parties& parties, std::string text) {
  for (const Party& party : parties)
    text.append(&party == parties.data() ? "" : ", ").append(party.short_name);
  return text;
}

std::vector<std::string> notes_of(const CallSite& call) {
  std::vector<std::string> notes;
  if (call.kind == CallKind::virtual_) notes.emplace_back("virtual");
  if (!call.may_reach.empty()) notes.push_back(list_of(call.overriders, "may reach "));
  if (!call.alias.empty()) notes.push_back("through " + call.alias);
  for (const PlacedParty& candidate : call.candidates) {
    if (&candidate == call.candidates.data()) notes.emplace_back("candidates: ");
    notes.back().append(&candidate == call.candidates.data() ? "" : ", ").append(candidate.place.text());
  }
  if (call.is_from_assembly) notes.emplace_back("read from assembly");
  if (call.is_dead) notes.emplace_back("dead: its branch is constantly false");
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

std::string_view name_of(Access access) {
  static constexpr std::array<std::string_view, 4> names = {"read", "write", "read-write", "address"};
  return access == Access::mention ? "mention" : names[static_cast<std::size_t>(access) - 1];
}

std::string as_text(std::span<const CallSite> calls) {
  std::string out;
  for (const CallSite& call : calls)
    add_line(out, call.place, call.unit, call.caller.short_name + action_of(call), notes_of(call));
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
    report.text("caller_id", call.caller.identity);
    call.callee.id ? report.text("callee_id", call.callee.identity) : report.null("callee_id");
    report.text_if_any("alias", call.alias)
        .flag("assembly", call.is_from_assembly)
        .flag("dead", call.is_dead);
    add_placed(report, "candidates", call.candidates);
  });
  return report.finish();
}

std::string as_text(std::span<const UseSite> uses) {
  std::string out;
  for (const UseSite& use : uses) {
    std::vector<std::string> notes;
    if (use.is_from_assembly) notes.emplace_back("read from assembly");
    if (use.is_folded) notes.emplace_back("folded by GCC; read from the source");
    add_line(out, use.place, use.unit,
             std::string(name_of(use.access)) + " of " + use.used.short_name + " in " + use.user.short_name,
             std::move(notes));
  }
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
    report.text("kind", name_of(use.kind)).text("id", use.used.identity).text("in_id", use.user.identity);
    report.flag("assembly", use.is_from_assembly).flag("folded", use.is_folded);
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
    if (std::string note = definitions_note(declaration); !note.empty()) notes.push_back(std::move(note));
    if (!declaration.derived.empty()) notes.push_back(list_of(declaration.derived, "derived: "));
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
    report.text("id", declaration.id.text());
    if (declaration.definitions.size() == 1)
      report.object("definition", [&] { report.place(declaration.definitions.front()); });
    if (declaration.definitions.size() > 1)
      report.objects("candidates", declaration.definitions,
                     [&](const SourcePlace& place) { report.place(place); });
    add_placed(report, "derived", declaration.derived);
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

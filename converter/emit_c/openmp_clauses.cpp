// The clauses of OpenMP directives.
#include <algorithm>
#include <array>
#include <unordered_set>

#include "emit_c/function_writer.h"
#include "emit_c/literals.h"

namespace optree::emit {
namespace {

bool has_modifier(Op clause, std::string_view word) {
  const auto words = clause.attributes().items(Key::modifiers);
  return std::any_of(words.begin(), words.end(), [&](Attribute each) { return each.text() == word; });
}

Op part_named(Op clause, std::string_view name) {
  for (const Op part : clause.body()) {
    if (part.attributes().text(Key::name) == name) return part;
  }
  return {};
}

/// The words before a clause's colon. Of `schedule` and `defaultmap`, the last one follows it.
std::vector<std::string> modifiers_of(Op clause) {
  std::vector<std::string> words;
  for (const Attribute each : clause.attributes().items(Key::modifiers)) {
    std::string word = checked_word(each.text());
    for (const std::string_view first : {"always_", "present_"}) {
      if (const std::size_t at = word.find(first); at != std::string::npos)
        word.replace(at + first.size() - 1, 1, ", ");
    }
    if (word.starts_with("target_")) std::replace(word.begin(), word.end(), '_', ' ');
    if (word != "implicit" && word != "omp_all_memory") words.push_back(std::move(word));
  }
  if (clause.attributes().has(Key::operator_)) {
    const std::string_view symbol = clause.attributes().text(Key::operator_);
    if (symbol == "user") refuse("its reduction is user-defined");
    words.push_back(symbol.find_first_not_of("+-*&|^") == std::string_view::npos ? std::string(symbol)
                                                                                 : checked_word(symbol));
  }
  return words;
}

std::string with_commas(std::span<const std::string> words) {
  std::string list;
  for (const std::string& word : words) append_item(list, word);
  return list;
}

std::string with_colon(const std::string& before, const std::string& after) {
  return before.empty() || after.empty() ? before + after : before + ": " + after;
}

/// The variable that an array section is taken from.
Value section_base(Value first) {
  Value base = first;
  while (base.producer() && base.producer().operand(0)) base = base.producer().operand(0);
  return base;
}

// reduction(+: a[2 : 3])   has the item   mem_ref &a, 8   of type int[3]
std::string reduced_section(Value item, Type element) {
  const Op op = item.producer();
  const auto offset = op.is(Kind::mem_ref) ? small_constant(op.operand(1)) : std::nullopt;
  const std::int64_t unit = element.size().value_or(0) / 8;
  Op start = offset ? op.operand(0).producer() : Op();
  while (start.is(Kind::nop_expr)) start = start.operand(0).producer();
  const bool starts_at_variable =
      (start.is(Kind::addr_expr) || start.is(Kind::load)) && start.operand(0).is_register();
  if (!starts_at_variable || unit == 0 || !item.type().length() || element.is_aggregate())
    refuse("its array section has variable bounds or several dimensions");
  return '[' + std::to_string(*offset / unit) + " : " + std::to_string(*item.type().length()) + ']';
}

}  // namespace

/// The value of a clause's further expression; empty if it has none of this name.
std::string FunctionWriter::clause_value(Op op, std::string_view name) {
  const Op part = part_named(op, name);
  if (!part) return {};
  const Outcome value = outcome(part);
  if (!value.lines.empty() || value.effects.writes != 0) refuse("an expression in it has side effects");
  return value.value.code.item();
}

// An array section is its first element and its size in bytes:
//   map(to: p[i] size n * 4) map(firstprivate_pointer: p)   becomes   map(to: p[i : n * 4 / 4])
std::string FunctionWriter::clause_item(Op op) {
  const Value item = op.operand(0);
  if (has_modifier(op, "omp_all_memory")) return "omp_all_memory";
  if (!item.is_place()) return operand(item).code.item();
  const std::string_view name = op.attributes().text(Key::clause);
  const bool is_data = name == "map" || name == "to" || name == "from";
  if (item.is_register() || name == "depend" || name == "affinity") return place(item).code.text;
  const Value base = section_base(item);
  const Type element = !base.is_register()        ? Type()
                       : base.type().is_pointer() ? base.type().pointee()
                                                  : base.type().element();
  if (name.ends_with("reduction") && element) return name_of_register(base) + reduced_section(item, element);
  const bool is_section = is_data && element && element.size() > 0 &&
                          types_.identity(element) == types_.identity(item.type()) && part_named(op, "size");
  const std::string first = place(item).code.text;
  const std::string array = is_section ? name_of_register(base) : "";
  if (!is_section || (first != '*' + array && !(first.starts_with(array + '[') && first.ends_with(']') &&
                                                first.find("][") == std::string::npos)))
    refuse("it names a part of an object that C's array sections do not give back");
  const std::string start =
      first.starts_with('*') ? "0" : first.substr(array.size() + 1, first.size() - array.size() - 2);
  return array + "[(" + start + ") : (" + clause_value(op, "size") + ") / " +
         std::to_string(*element.size() / 8) + ']';
}

/// The text of a clause; empty for one that GCC adds by itself. In a combined directive, `directive` is
/// the part that it belongs to.
std::string FunctionWriter::clause(Op op, std::string_view directive) {
  schedule_.begin(op);
  const std::string name = checked_word(op.attributes().text(Key::clause));
  // The output's own temporaries are in no clause, which `default(none)` would not allow.
  const bool demands_clauses = name.starts_with("default") && has_modifier(op, "none");
  if (name.starts_with('_') || demands_clauses || has_modifier(op, "firstprivate_pointer")) return {};
  if (name == "sizes") {
    std::string sizes;
    for (const Op part : op.body()) append_item(sizes, outcome(part).value.code.item());
    return invoke(name, sizes).text;
  }
  if (name == "doacross" && has_modifier(op, "source")) return "doacross(source:)";
  for (const Op part : op.body()) {
    static const std::unordered_set<std::string_view> known = {"step", "alignment", "size", "lower"};
    if (!known.contains(part.attributes().text(Key::name)) || (name == "allocate"))
      refuse("its " + checked_word(part.attributes().text(Key::name)) + " cannot be written back");
  }
  std::vector<std::string> words = modifiers_of(op);
  if (name == "map" && (words.size() != 1 || words[0].find('_') != std::string::npos ||
                        words[0] == "struct" || words[0] == "pointer" || words[0].ends_with("tach")))
    refuse("it is a mapping that GCC derives from another");
  if (name == "dyn_groupprivate" && !words.empty()) words[0] = invoke("fallback", words[0]).text;
  if (name == "if" && words.empty() && !directive.empty()) words.emplace_back(directive);
  std::string item = op.operand(0) ? clause_item(op) : "";
  if (name == "linear") {
    if (op.operand(0).type().is_pointer()) refuse("its step is in bytes");
    item = with_colon(item, clause_value(op, "step"));
  }
  if (name == "aligned") item = with_colon(item, clause_value(op, "alignment"));
  if (name == "num_teams") item = with_colon(clause_value(op, "lower"), item);
  const bool ends_in_kind = name.ends_with("schedule") || name == "order" || name == "defaultmap";
  if (ends_in_kind && !words.empty()) {
    item = with_commas(std::array{words.back(), item});
    words.pop_back();
  }
  const std::string arguments = with_colon(with_commas(words), item);
  return arguments.empty() ? name : invoke(name, arguments).text;
}

}  // namespace optree::emit

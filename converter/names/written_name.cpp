#include "names/written_name.h"

#include <algorithm>
#include <array>

#include "code/cxx_tokens.h"
#include "code/naming.h"
#include "optree/spell.h"

namespace optree {
namespace {

using Parts = std::span<const std::string>;

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  const std::vector<std::string_view> parts = split_name(text, separator);
  return {parts.begin(), parts.end()};
}

std::string without_arguments(const std::string& part) {
  return is_operator(part) ? part : without_spaces(part.substr(0, part.find('<')));
}

/// Template arguments may be left out from the end, as those with defaults are.
bool is_called(const std::string& part, std::string_view name, std::string_view qualified) {
  if (without_arguments(part) != name) return false;
  if (!part.ends_with('>') || part == name) return true;
  const std::string own = without_spaces(split(qualified, "::").back());
  const std::string written = without_spaces(part);
  return own == written || own.starts_with(written.substr(0, written.size() - 1) + ',');
}

Fit fit_of_namespace(Parts parts, std::string_view space) {
  std::vector<std::string> names = space.empty() ? std::vector<std::string>() : split(space, "::");
  std::erase(names, "(anonymous namespace)");
  names.insert(names.begin(), "");
  Fit fit = Fit::last_resort;
  for (; !parts.empty() && !names.empty(); names.pop_back()) {
    if (parts.back() == names.back()) {
      parts = parts.first(parts.size() - 1);
    } else {
      fit = Fit::guess;
    }
  }
  return parts.empty() ? fit : Fit::none;
}

Fit fit_of_type(QueriedUnit& unit, Parts parts, Type type);

/// Whether `parts` name the scope of what has these attributes.
Fit fit_of_scope(QueriedUnit& unit, Parts parts, Attributes member) {
  if (parts.empty()) return Fit::last_resort;
  if (const Type owner = member.type(Key::class_)) return fit_of_type(unit, parts, owner);
  return member.has(Key::function) ? Fit::none : fit_of_namespace(parts, member.text(Key::namespace_));
}

Fit fit_of_own_name(QueriedUnit& unit, Parts parts, Type type) {
  return !type.name().empty() && is_called(parts.back(), type.name(), qualified_name(type))
             ? fit_of_scope(unit, parts.first(parts.size() - 1), type.attributes())
             : Fit::none;
}

std::string resolved(Type type) { return spell(type.stripped(), "", {.cxx = true, .keep_typedefs = false}); }

/// By its own name, or by any typedef of it.
Fit fit_of_type(QueriedUnit& unit, Parts parts, Type type) {
  Fit best = fit_of_own_name(unit, parts, type.stripped());
  for (const Type alias : unit.typedefs_named(without_arguments(parts.back()))) {
    if (alias.stripped() == type.stripped() ||
        (keyword_of(type.stripped()).empty() && resolved(alias) == resolved(type)))
      best = std::max(best, fit_of_own_name(unit, parts, alias));
  }
  return best;
}

/// Names with their scopes and template arguments, and single signs.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  Depth depth;
  for (const std::string_view token : tokens_of(text)) {
    const bool is_attached = token.data() != text.data() && token.data()[-1] != ' ';
    const bool goes_on = !words.empty() && (!depth.is_outside() || token == "<" ||
                                            words.back().ends_with("::") || (token == "::" && is_attached));
    if (!goes_on) words.emplace_back();
    words.back().append(goes_on && !is_attached ? " " : "").append(token);
    if (token == "<" || token == ">") depth.pass(token);
  }
  return words;
}

bool is_arithmetic_word(const std::string& word) {
  constexpr std::array<std::string_view, 8> all = {"signed", "unsigned", "short",  "long",
                                                   "int",    "char",     "double", "__int128"};
  return std::find(all.begin(), all.end(), word) != all.end();
}

/// Equal for `unsigned`, `unsigned int` and `int unsigned`, and for `int` and `signed`.
Tokens in_one_order(const std::vector<std::string>& words) {
  Tokens tokens(words.begin(), words.end());
  std::erase(tokens, "int");
  if (std::find(tokens.begin(), tokens.end(), "char") == tokens.end()) std::erase(tokens, "signed");
  std::sort(tokens.begin(), tokens.end());
  return tokens;
}

/// `words` are a type without `*` and `&`, and perhaps the parameter's name.
Fit fit_of_specifiers(QueriedUnit& unit, std::vector<std::string> words, Type type) {
  for (const char* keyword : {"struct", "class", "union", "enum"}) std::erase(words, keyword);
  if (words.size() > 1 && !is_arithmetic_word(words.back())) words.pop_back();
  if (words.empty()) return Fit::none;
  if (is_arithmetic_word(words.front()))
    return in_one_order(words) == in_one_order(words_of(resolved(type))) ? Fit::last_resort : Fit::none;
  return words.size() == 1 ? fit_of_type(unit, split(words.front(), "::"), type) : Fit::none;
}

/// Takes one `*`, `&` or `&&` after another off the end. The parameter's own qualifiers do not count.
Fit fit_of_parameter(QueriedUnit& unit, const std::string& text, Type type, std::string_view name) {
  for (const bool keep_typedefs : {true, false}) {
    for (const std::string_view shown : {name, std::string_view()}) {
      const Spelling spelling{.cxx = unit.module().is_cxx(), .keep_typedefs = keep_typedefs};
      if (without_spaces(text) == without_spaces(spell(type, shown, spelling))) return Fit::last_resort;
    }
  }
  std::vector<std::string> words = words_of(text);
  for (bool is_outermost = true;; is_outermost = false, type = type.pointee()) {
    const auto sign = std::find_if(words.rbegin(), words.rend(),
                                   [](const auto& word) { return word == "*" || word == "&"; });
    std::vector<std::string> level(sign.base(), words.end());
    words.erase(sign.base(), words.end());
    for (const Key qualifier : {Key::const_, Key::volatile_}) {
      const bool is_written = std::erase(level, name_of(qualifier)) > 0;
      if (!is_outermost && is_written != type.has_qualifier(qualifier)) return Fit::none;
    }
    if (words.empty()) return fit_of_specifiers(unit, std::move(level), type);
    if (!type.is_pointer() || level.size() > (is_outermost ? 1 : 0)) return Fit::none;
    const bool is_reference = type.is(TypeKind::reference_type);
    for (int count = type.layout().flag(Key::rvalue) ? 2 : 1; count > 0; --count, words.pop_back()) {
      if (words.empty() || words.back() != (is_reference ? "&" : "*")) return Fit::none;
    }
  }
}

/// Where the parameter list that ends at `close` begins, or npos.
std::size_t opening(std::string_view text, std::size_t close) {
  int depth = 0;
  for (std::size_t at = close; at != std::string_view::npos; --at) {
    depth += text[at] == ')' ? 1 : text[at] == '(' ? -1 : 0;
    if (depth == 0) return at;
  }
  return std::string_view::npos;
}

}  // namespace

std::string without_spaces(std::string_view text) {
  std::string squeezed(text);
  std::erase(squeezed, ' ');
  return squeezed;
}

WrittenName::WrittenName(std::string_view text) {
  const std::size_t close = text.rfind(')');
  const std::size_t open = opening(text, close);
  if (open != std::string_view::npos && text.find_first_of(":>", close) == std::string_view::npos &&
      !text.substr(0, open).ends_with("operator")) {
    const std::string_view list = text.substr(open + 1, close - open - 1);
    const std::string squeezed = without_spaces(list);
    parameters_ = squeezed.empty() || squeezed == "void" ? std::vector<std::string>() : split(list, ",");
    qualifiers_ = without_spaces(text.substr(close + 1));
    text = text.substr(0, text.substr(0, open).find_last_not_of(' ') + 1);
  }
  parts_ = split(text, "::");
  if (parameters_ || parts_.size() > 1) last_name_ = without_arguments(parts_.back());
}

Fit WrittenName::fit(QueriedUnit& unit, Value global) const {
  if (!may_mean(global.name()) || !is_called(parts_.back(), global.name(), global.qualified_name()))
    return Fit::none;
  const Fit fit = fit_of_scope(unit, Parts(parts_).first(parts_.size() - 1), global.attributes());
  return fit != Fit::none && parameters_ ? std::min(fit, fit_of_parameters(unit, global)) : fit;
}

Fit WrittenName::fit(QueriedUnit& unit, Type type) const {
  return may_mean(type.name()) && !parameters_ ? fit_of_own_name(unit, parts_, type) : Fit::none;
}

Fit WrittenName::fit_of_field(QueriedUnit& unit, Type record, std::string_view name) const {
  return may_mean(name) && !parameters_ ? fit_of_type(unit, Parts(parts_).first(parts_.size() - 1), record)
                                        : Fit::none;
}

Fit WrittenName::fit_of_parameters(QueriedUnit& unit, Value function) const {
  const Type type = function.type();
  if (!type.is_function()) return Fit::none;
  Parts written = *parameters_;
  if (type.layout().flag(Key::variadic)) {
    if (written.empty() || without_spaces(written.back()) != "...") return Fit::none;
    written = written.first(written.size() - 1);
  }
  const std::string_view signature = function.attributes().text(Key::signature);
  const bool has_qualifiers = without_spaces(signature.substr(signature.rfind(')') + 1)) == qualifiers_;
  Fit fit = has_qualifiers ? Fit::last_resort : qualifiers_.empty() ? Fit::guess : Fit::none;
  const Attribute::Range names = function.attributes().items(Key::parameter_names);
  for (std::size_t index = type.is(TypeKind::method_type) ? 1 : 0; index < type.parameters().size();
       ++index) {
    const std::string_view name = index < names.size() ? names[index].text() : "";
    if (is_hidden_parameter(name)) continue;
    if (written.empty()) return Fit::none;
    fit = std::min(fit, fit_of_parameter(unit, written.front(), type.parameters()[index].type(), name));
    written = written.subspan(1);
  }
  return written.empty() ? fit : Fit::none;
}

}  // namespace optree

// The tables of kinds and keys as data, and look-ups in them.
#include <algorithm>
#include <array>
#include <string>

#include "optree/detail/containers.h"
#include "optree/error.h"
#include "optree/kinds.h"

namespace optree {
namespace {

constexpr std::string_view unescaped(std::string_view name) {
  return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

constexpr bool one = false;
constexpr bool many = true;

constexpr KindInfo kinds[] = {
#define OPTREE_KIND(name, operands, result, body, rule, effect, roles, attributes, summary) \
  {unescaped(#name), operands, Result::result, Body::body, Rule::rule,                      \
   Effect::effect,   roles,    attributes,     summary},
#include "optree/kinds.def"
};
static_assert(std::size(kinds) <= UINT8_MAX);

constexpr KeyInfo keys[] = {
#define OPTREE_KEY(name, shape, count, members, summary) \
  {unescaped(#name), Shape::shape, count, members, summary},
#define OPTREE_ENUM(name, Enum, values, summary) \
  {unescaped(#name), Shape::text, one, "", summary, Enumeration<Enum>::words},
#include "optree/keys.def"
};
static_assert(std::size(keys) == key_count);

constexpr TypeKindInfo type_kinds[] = {
#define OPTREE_TYPE(name, attributes, summary) {#name, attributes, summary},
#include "optree/types.def"
};

constexpr std::array<std::string_view, 5> register_kinds = {"var_decl", "parm_decl", "result_decl",
                                                            "label_decl", "function_decl"};

/// Finds a row by its name. The reader does this for every row, hence the cheap hash.
template <typename Enum, const auto& table>
std::optional<Enum> row_named(std::string_view name) {
  static constexpr auto hash = [](std::string_view text) {
    return static_cast<std::uint32_t>(text.size() * 131 + text[0] * 31UL + text[text.size() / 2] * 7UL +
                                      text[text.size() / 4]);
  };
  static const detail::InternIndex index = [] {
    detail::InternIndex built;
    for (std::uint32_t row = 0; row < std::size(table); ++row) {
      built.find_or_add(hash(table[row].name), row, [](std::uint32_t) { return false; });
    }
    return built;
  }();
  if (name.empty()) return std::nullopt;
  const std::uint32_t found =
      index.find(hash(name), [&](std::uint32_t row) { return table[row].name == name; });
  return found < std::size(table) ? std::optional(static_cast<Enum>(found)) : std::nullopt;
}

/// Calls `visit(word, mark)` for each word of a column, with its trailing !, ? or * split off.
template <typename Visit>
void for_each_word(std::string_view column, Visit visit) {
  while (!column.empty()) {
    const std::string_view word = column.substr(0, column.find(' '));
    column.remove_prefix(std::min(word.size() + 1, column.size()));
    if (word.empty()) continue;
    const bool marked = word.find_first_of("!?*") != std::string_view::npos;
    visit(marked ? word.substr(0, word.size() - 1) : word, marked ? word.back() : ' ');
  }
}

template <typename Enum>
Enum known(std::optional<Enum> row, std::string_view name) {
  if (!row) throw Error("the tables name '" + std::string(name) + "', which has no row");
  return *row;
}

}  // namespace

std::span<const KindInfo> kind_table() { return kinds; }
std::span<const TypeKindInfo> type_kind_table() { return type_kinds; }
std::span<const std::string_view> register_kind_names() { return register_kinds; }
const KeyInfo& info(Key key) { return keys[static_cast<std::size_t>(key)]; }

std::optional<Key> key_named(std::string_view name) { return row_named<Key, keys>(name); }
std::optional<Kind> kind_named(std::string_view name) { return row_named<Kind, kinds>(name); }
std::optional<TypeKind> type_kind_named(std::string_view name) {
  return row_named<TypeKind, type_kinds>(name);
}

std::optional<RegisterKind> register_kind_named(std::string_view name) {
  const auto* found = std::find(register_kinds.begin(), register_kinds.end(), name);
  if (found == register_kinds.end()) return std::nullopt;
  return static_cast<RegisterKind>(found - register_kinds.begin());
}

KeySet parse_keys(std::string_view column) {
  KeySet set;
  for_each_word(column, [&](std::string_view word, char mark) {
    set.allowed.push_back(known(key_named(word), word));
    if (mark == '!') set.required.push_back(set.allowed.back());
  });
  return set;
}

OperandPattern operand_pattern(Kind kind) {
  OperandPattern pattern;
  for (const char letter : info(kind).operands) {
    if (letter == '?' || letter == '*') {
      --pattern.least;
      if (letter == '*') pattern.most = OperandPattern::unbounded;
    } else {
      pattern.letters.push_back(letter);
      ++pattern.least;
      ++pattern.most;
    }
  }
  return pattern;
}

std::vector<RolePattern> role_patterns(Kind kind) {
  std::vector<RolePattern> roles;
  for_each_word(info(kind).roles, [&](std::string_view word, char mark) {
    roles.push_back({known(kind_named(word), word), mark != ' ', mark == '*'});
  });
  return roles;
}

KeySet keys_of(Kind kind) { return parse_keys(std::string(info(kind).attributes) + " variable_name elided"); }

KeySet keys_of(TypeKind kind) {
  return parse_keys(std::string(info(kind).attributes) + " name size align user_aligned attributes");
}

KeySet register_keys() {
  return parse_keys(
      "qualified_name signature symbol language value type align linkage function parameter_names visibility "
      "section alias asm_name tls holds weak common comdat external inline register builtin noreturn nothrow "
      "returns_twice old_style artificial implicit by_reference no_storage elided attributes namespace class "
      "access template_arguments virtual pure static deleted defaulted explicit constexpr consteval special "
      "variant origin slot thunk distinction parameter_attributes empty_pack ordinal version "
      "default_arguments "
      "inherited_from final override constinit");
}

KeySet unit_keys() {
  return parse_keys(
      "source! language! stage! scope gcc target standard optimization flags left_out provenance namespaces");
}

}  // namespace optree

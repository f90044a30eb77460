// The kinds of operations, registers and types, and what their tables say about each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "optree/keys.h"

namespace optree {

enum class Kind : std::uint8_t {
#define OPTREE_KIND(name, ...) name,
#include "optree/kinds.def"
};

enum class RegisterKind : std::uint8_t { var_decl, parm_decl, result_decl, label_decl, function_decl };

enum class TypeKind : std::uint8_t {
#define OPTREE_TYPE(name, ...) name,
#include "optree/types.def"
};

enum class Result : std::uint8_t {
  none,
  value,
  place,
  either,    ///< A value or a place.
  derived,   ///< A place if the first operand is one, otherwise a value.
  optional,  ///< A value, a place, or nothing when the type is void.
};

enum class Body : std::uint8_t {
  none,
  operations,
  roles,  ///< Only the role children that the table lists.
  role,   ///< Operations; the kind is itself a role child.
};

/// What the verifier demands of operand and result types.
enum class Rule : std::uint8_t {
  any,
  address,
  arithmetic,
  assembly,
  call,
  comparison,
  constant,
  constructor,
  conversion,
  declare,
  dereference,
  distance,
  element,
  field,
  jump,
  load,
  logic,
  offset,
  shift,
  step,
  store,
  yields,
};

/// The most that an operation does by itself, apart from its body and from reading aggregate operands.
enum class Effect : std::uint8_t {
  pure,
  traps,     ///< Pure, but undefined for some operands.
  reads,     ///< May read memory.
  declares,  ///< Does nothing when run, but must stay.
  writes,
  calls,
  jumps,    ///< Transfers control, or is the target of a transfer.
  barrier,  ///< May do anything.
};

struct KindInfo {
  std::string_view name;
  std::string_view operands;
  Result result;
  Body body;
  Rule rule;
  Effect effect;
  std::string_view roles;
  std::string_view attributes;
  std::string_view summary;
};

struct TypeKindInfo {
  std::string_view name;
  std::string_view attributes;
  std::string_view summary;
};

std::span<const KindInfo> kind_table();
std::span<const TypeKindInfo> type_kind_table();
std::span<const std::string_view> register_kind_names();

inline const KindInfo& info(Kind kind) { return kind_table()[static_cast<std::size_t>(kind)]; }
inline const TypeKindInfo& info(TypeKind kind) { return type_kind_table()[static_cast<std::size_t>(kind)]; }
inline std::string_view name_of(Kind kind) { return info(kind).name; }
inline std::string_view name_of(TypeKind kind) { return info(kind).name; }
inline std::string_view name_of(RegisterKind kind) {
  return register_kind_names()[static_cast<std::size_t>(kind)];
}

std::optional<Kind> kind_named(std::string_view name);
std::optional<TypeKind> type_kind_named(std::string_view name);
std::optional<RegisterKind> register_kind_named(std::string_view name);

/// The operands column of a kind, parsed.
struct OperandPattern {
  static constexpr std::size_t unbounded = SIZE_MAX;
  std::size_t least = 0;
  std::size_t most = 0;
  std::vector<char> letters;

  char letter(std::size_t index) const { return index < letters.size() ? letters[index] : letters.back(); }
};

struct RolePattern {
  Kind kind;
  bool optional;
  bool repeated;
};

OperandPattern operand_pattern(Kind kind);
std::vector<RolePattern> role_patterns(Kind kind);
KeySet keys_of(Kind kind);
KeySet keys_of(TypeKind kind);
KeySet register_keys();
KeySet unit_keys();

}  // namespace optree

// The data of a module. Not part of the public interface: handles read it, and only Editor writes it.
//
// Siblings, registers and uses are doubly linked lists in which the first element's `previous` is the
// last, so that both ends are one step away, and the last element's `next` is none.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "optree/detail/containers.h"
#include "optree/ids.h"
#include "optree/kinds.h"
#include "optree/location.h"

namespace optree::detail {

inline constexpr std::uint32_t none = UINT32_MAX;

/// An operation with its result, or an inner register.
struct Node {
  std::uint8_t kind = 0;
  bool is_register : 1 = false;
  bool is_place : 1 = false;
  bool is_erased : 1 = false;
  bool is_near : 1 = false;
  std::uint32_t parent = none;
  std::uint32_t previous = none;
  std::uint32_t next = none;
  std::uint32_t first_child = none;
  std::uint32_t first_register = none;
  std::uint32_t first_use = none;
  std::uint32_t first_operand = 0;
  std::uint32_t operand_count = 0;
  TypeId type;
  ListId attributes;
  LocationId location;
  TextId name;
  TextId key;
};

/// An operand, which is also the link in its value's use list.
struct UseLink {
  std::uint32_t value = none;
  std::uint32_t user = none;
  std::uint32_t previous = none;
  std::uint32_t next = none;
};

/// An attribute, or an item of a list. The key's shape says what `bits` holds.
struct [[gnu::packed]] Cell {
  Key key;
  std::int64_t bits;

  friend bool operator==(const Cell&, const Cell&) = default;
};

struct TypeEntry {
  TypeKind kind = TypeKind::void_type;
  ListId attributes;
  TypeId stripped;     ///< The same type without typedefs and qualifiers.
  TypeId significant;  ///< The same type without the typedefs that only name it.
};

/// Numbers that grow along a walk of the module, which meets an operation before and after its body.
struct Rank {
  std::uint64_t enter = 0;
  std::uint64_t leave = 0;
  std::uint32_t definition = none;  ///< The nearest `function_decl` or `var_decl` around it.
};

struct Storage {
  StableVector<Node> nodes;  ///< The first is the module.
  StableVector<UseLink> uses;
  StableVector<Location> locations;
  std::vector<TypeEntry> types;
  std::vector<File> files;
  std::vector<Macro> macros;
  StableVector<std::string_view> texts;
  StableVector<std::span<const Cell>> lists;
  ListId unit;
  int version = 0;
  std::vector<Rank> ranks;  ///< By node. Empty until a checked edit needs them.

  Arena<char> text_arena;
  Arena<Cell> cell_arena;
  InternIndex text_index;
  InternIndex list_index;
  InternIndex type_index;
  InternIndex key_index;  ///< Globals by key.

  std::string_view text(TextId id) const { return id ? texts[id.index] : std::string_view(); }
  std::span<const Cell> list(ListId id) const { return id ? lists[id.index] : std::span<const Cell>(); }
  Location location(LocationId id) const { return id ? locations[id.index] : Location(); }
  std::uint32_t global_with_key(std::string_view key) const;
};

}  // namespace optree::detail

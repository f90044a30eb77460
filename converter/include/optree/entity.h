// What a program is made of, as all its units know it.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace optree {

/// A location that outlives its module.
struct SourcePlace {
  std::string file;
  std::uint32_t line = 0;  ///< 0 if it is unknown; `file` is then the unit's source.
  std::uint32_t column = 0;
  std::vector<std::string> macros;  ///< From the one that the source names to the innermost.

  /// "file:line:column", safe to print.
  std::string text() const;
  friend auto operator<=>(const SourcePlace&, const SourcePlace&) = default;
};

/// Stands for one function, variable, type, field or enumerator in all units, and in every run. It is made of
/// names, and not of lines or of the checkout's path. docs/queries.md has the rules.
struct EntityId {
  std::uint64_t bits = 0;

  explicit operator bool() const { return bits != 0; }
  /// Sixteen hexadecimal digits, as the commands' JSON has them.
  std::string text() const;
  friend constexpr auto operator<=>(EntityId, EntityId) = default;
};

enum class EntityKind : std::uint8_t { function, variable, type, field, enumerator };

std::string_view name_of(EntityKind kind);

struct Entity {
  EntityId id;
  EntityKind kind = EntityKind::function;
  std::string name;   ///< Qualified. Of a C++ function, the signature.
  SourcePlace place;  ///< A declaration if some unit has only that, and otherwise the definition.
  std::optional<SourcePlace> definition = {};  ///< The one that the linker takes.
  std::vector<std::string> symbols = {};  ///< All that lead to it: its own, its variants' and its aliases'.
};

}  // namespace optree

template <>
struct std::hash<optree::EntityId> {
  std::size_t operator()(optree::EntityId id) const { return id.bits; }
};

// Typed 32-bit indexes into a module's storage. An id of one sort cannot be passed as another.
#pragma once

#include <compare>
#include <cstdint>

namespace optree {

template <typename Tag>
struct Id {
  static constexpr std::uint32_t none = UINT32_MAX;
  std::uint32_t index = none;

  constexpr explicit operator bool() const { return index != none; }
  friend constexpr bool operator==(Id, Id) = default;
  friend constexpr std::strong_ordering operator<=>(Id, Id) = default;
};

// Operations and values share one range of indexes: a result has the index of its operation.
using OpId = Id<struct OpTag>;
using ValueId = Id<struct ValueTag>;
using TypeId = Id<struct TypeTag>;
using TextId = Id<struct TextTag>;
using ListId = Id<struct ListTag>;
using UseId = Id<struct UseTag>;
using FileId = Id<struct FileTag>;
using MacroId = Id<struct MacroTag>;
using LocationId = Id<struct LocationTag>;

}  // namespace optree

// Attribute keys. A key fixes the shape of its value, wherever it appears.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace optree {

enum class Key : std::uint16_t {
#define OPTREE_KEY(name, ...) name,
#include "optree/keys.def"
};

inline constexpr std::size_t key_count = static_cast<std::size_t>(Key::loc) + 1;

enum class Shape : std::uint8_t {
  flag,
  number,   ///< Fits 64 bits, signed.
  text,     ///< Any bytes.
  integer,  ///< Text that is a decimal integer of any width.
  type,
  global,  ///< Names a global without using it: it is on no use list.
  location,
  record,  ///< Further attributes.
};

struct KeyInfo {
  std::string_view name;
  Shape shape;
  bool is_list;
  std::string_view members;
  std::string_view summary;
};

const KeyInfo& info(Key key);
inline std::string_view name_of(Key key) { return info(key).name; }
std::optional<Key> key_named(std::string_view name);

/// The keys that something may carry, and those that it must.
struct KeySet {
  std::vector<Key> allowed;
  std::vector<Key> required;
};

/// Parses a column of the tables, such as "name type! offset".
KeySet parse_keys(std::string_view column);

}  // namespace optree

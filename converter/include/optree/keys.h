// Attribute keys. A key fixes the shape of its value, wherever it appears.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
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
  std::span<const std::string_view> words = {};  ///< Of an enumeration, all that its text may be.
};

// Linkage, Stage and the other enumerations of keys.def.
#define OPTREE_KEY(...)
#define OPTREE_AS(enumerator, word) enumerator,
#define OPTREE_ENUM(name, Enum, values, summary) enum class Enum : std::uint8_t { values };
#include "optree/keys.def"

/// Has the `key` and the `words` of one of those enumerations.
template <typename Enum>
struct Enumeration;

#define OPTREE_KEY(...)
#define OPTREE_AS(enumerator, word) std::string_view(word),
#define OPTREE_ENUM(name, Enum, values, summary)  \
  template <>                                     \
  struct Enumeration<Enum> {                      \
    static constexpr Key key = Key::name;         \
    static constexpr std::array words = {values}; \
  };
#include "optree/keys.def"

template <typename Enum>
concept KeyValue = requires {
  Enumeration<Enum>::key;
};

/// The word that a file has for the value.
template <KeyValue Enum>
constexpr std::string_view name_of(Enum value) {
  return Enumeration<Enum>::words[static_cast<std::size_t>(value)];
}

template <KeyValue Enum>
constexpr std::optional<Enum> value_named(std::string_view word) {
  for (std::size_t index = 0; index < Enumeration<Enum>::words.size(); ++index) {
    if (Enumeration<Enum>::words[index] == word) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

namespace detail {

struct KeyForm {
  Shape shape;
  bool is_list;
};

/// It is in the header so that the check of a constant key costs nothing.
inline constexpr KeyForm key_forms[] = {
#define OPTREE_KEY(name, shape, count, ...) {Shape::shape, std::string_view(#count) == "many"},
#include "optree/keys.def"
};

}  // namespace detail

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

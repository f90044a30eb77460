// Reading attributes. Asking for an absent key is never an error: it gives an empty or null answer.
// Asking for a key in another shape than its own, such as the text of `size`, throws Error.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "optree/detail/ranges.h"
#include "optree/detail/storage.h"

namespace optree {

class Attributes;
class Type;
class Value;

namespace detail {

[[noreturn, gnu::cold]] void refuse_shape(Key key, std::string_view wanted);

constexpr KeyForm form_of(Key key) { return key_forms[static_cast<std::size_t>(key)]; }

/// A flag also reads as a number, and a decimal integer as text.
constexpr void require_shape(Key key, Shape wanted, bool is_item = false) {
  constexpr std::string_view names[] = {"a flag", "a number", "text",       "text",
                                        "a type", "a global", "a location", "a record"};
  const auto [shape, is_list] = form_of(key);
  const bool fits = shape == wanted || (shape == Shape::flag && wanted == Shape::number) ||
                    (shape == Shape::integer && wanted == Shape::text);
  if (!fits || (is_list && !is_item)) refuse_shape(key, names[static_cast<std::size_t>(wanted)]);
}

}  // namespace detail

/// One attribute, or one item of a list. Use the accessor that matches its key's shape.
class Attribute {
  struct ItemAt {
    const detail::Storage* storage = nullptr;
    const detail::Cell* cells = nullptr;
    bool are_items = false;
    Attribute operator()(std::size_t index) const { return {storage, cells + index, are_items}; }
  };

 public:
  using Range = detail::Sequence<ItemAt>;

  Attribute() = default;

  explicit operator bool() const { return cell_ != nullptr; }
  Key key() const {
    if (cell_ == nullptr) detail::refuse_null("an attribute");
    return cell_->key;
  }
  bool flag() const { return holds(Shape::flag) && bits() != 0; }
  std::int64_t number() const { return holds(Shape::number) ? bits() : 0; }
  std::string_view text() const {
    return holds(Shape::text) ? storage_->text(as<TextId>()) : std::string_view();
  }
  Location location() const {
    return holds(Shape::location) ? storage_->location(as<LocationId>()) : Location();
  }
  inline Type type() const;
  /// Null if the global was erased.
  inline Value global() const;
  inline Attributes record() const;
  Range items() const {
    if (cell_ != nullptr && (is_item_ || !detail::form_of(cell_->key).is_list))
      detail::refuse_shape(cell_->key, "a list");
    return range(storage_, as<ListId>(), true);
  }

  /// What is stored, whatever the shape, for copying it to an AttributeBuilder of the same module.
  std::int64_t bits() const { return cell_ ? cell_->bits : 0; }
  template <typename IdType>
  IdType as() const {
    return cell_ ? IdType{static_cast<std::uint32_t>(cell_->bits)} : IdType();
  }

 private:
  friend class Attributes;

  Attribute(const detail::Storage* storage, const detail::Cell* cell, bool is_item = false)
      : storage_(storage), cell_(cell), is_item_(is_item) {}
  static Range range(const detail::Storage* storage, ListId list, bool are_items) {
    const auto cells = list ? storage->list(list) : std::span<const detail::Cell>();
    return {{storage, cells.data(), are_items}, cells.size()};
  }
  /// Whether it is present. Throws Error if it has another shape.
  bool holds(Shape shape) const {
    if (cell_ != nullptr) detail::require_shape(cell_->key, shape, is_item_);
    return cell_ != nullptr;
  }

  const detail::Storage* storage_ = nullptr;
  const detail::Cell* cell_ = nullptr;
  bool is_item_ = false;
};

/// An immutable set of attributes, in the order of their keys. Equal sets of a module share one id.
class Attributes : public detail::Handle<ListId> {
 public:
  using Handle::Handle;

  Attribute operator[](Key key) const {
    if (!id_) return {};
    for (const detail::Cell& cell : storage_->list(id_)) {
      if (cell.key == key) return {storage_, &cell};
    }
    return {};
  }
  bool has(Key key) const { return static_cast<bool>((*this)[key]); }
  bool flag(Key key) const { return find(key, Shape::flag).bits() != 0; }
  std::string_view text(Key key) const {
    const Attribute found = find(key, Shape::text);
    return found ? storage_->text(found.as<TextId>()) : std::string_view();
  }
  std::optional<std::int64_t> number(Key key) const {
    const Attribute found = find(key, Shape::number);
    return found ? std::optional(found.bits()) : std::nullopt;
  }
  inline Type type(Key key) const;
  inline Value global(Key key) const;
  Attribute::Range items(Key key) const {
    if (!detail::form_of(key).is_list) detail::refuse_shape(key, "a list");
    return Attribute::range(storage_, (*this)[key].as<ListId>(), true);
  }
  Attribute::Range all() const { return Attribute::range(storage_, id_, false); }

  /// The value of an enumeration's key, as in `get<Linkage>()`; nothing if it is absent.
  template <KeyValue Enum>
  std::optional<Enum> get() const {
    return value_named<Enum>(text(Enumeration<Enum>::key));
  }
  /// As in `is(Linkage::external)`.
  template <KeyValue Enum>
  bool is(Enum value) const {
    return text(Enumeration<Enum>::key) == name_of(value);
  }

  /// The record of GCC's attribute `name`, such as "cleanup", or a null one.
  Attributes gcc_attribute(std::string_view name) const;

 private:
  Attribute find(Key key, Shape shape) const { return detail::require_shape(key, shape), (*this)[key]; }
};

inline Attributes Attribute::record() const {
  return holds(Shape::record) ? Attributes(storage_, as<ListId>()) : Attributes();
}

}  // namespace optree

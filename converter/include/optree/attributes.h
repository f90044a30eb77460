// Reading attributes. Asking for an absent key is never an error: it gives an empty or null answer.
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

/// One attribute, or one item of a list. Use the accessor that matches its key's shape.
class Attribute {
  struct ItemAt {
    const detail::Storage* storage = nullptr;
    const detail::Cell* cells = nullptr;
    Attribute operator()(std::size_t index) const { return {storage, cells + index}; }
  };

 public:
  using Range = detail::Sequence<ItemAt>;

  Attribute() = default;
  Attribute(const detail::Storage* storage, const detail::Cell* cell) : storage_(storage), cell_(cell) {}
  static Range range(const detail::Storage* storage, ListId list) {
    const auto cells = list ? storage->list(list) : std::span<const detail::Cell>();
    return {{storage, cells.data()}, cells.size()};
  }

  explicit operator bool() const { return cell_ != nullptr; }
  Key key() const { return cell_->key; }
  bool flag() const { return number() != 0; }
  std::int64_t number() const { return cell_ ? cell_->bits : 0; }
  std::string_view text() const { return cell_ ? storage_->text(as<TextId>()) : std::string_view(); }
  Location location() const { return cell_ ? storage_->location(as<LocationId>()) : Location(); }
  inline Type type() const;
  /// Null if the global was erased.
  inline Value global() const;
  inline Attributes record() const;
  Range items() const { return range(storage_, as<ListId>()); }

  template <typename IdType>
  IdType as() const {
    return cell_ ? IdType{static_cast<std::uint32_t>(cell_->bits)} : IdType();
  }

 private:
  const detail::Storage* storage_ = nullptr;
  const detail::Cell* cell_ = nullptr;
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
  bool flag(Key key) const { return (*this)[key].flag(); }
  std::string_view text(Key key) const { return (*this)[key].text(); }
  std::optional<std::int64_t> number(Key key) const {
    const Attribute found = (*this)[key];
    return found ? std::optional(found.number()) : std::nullopt;
  }
  inline Type type(Key key) const;
  inline Value global(Key key) const;
  Attribute::Range items(Key key) const { return (*this)[key].items(); }
  Attribute::Range all() const { return Attribute::range(storage_, id_); }

  /// The record of GCC's attribute `name`, such as "cleanup", or a null one.
  Attributes gcc_attribute(std::string_view name) const;
};

inline Attributes Attribute::record() const { return {storage_, as<ListId>()}; }

}  // namespace optree

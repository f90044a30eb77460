#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "optree/attributes.h"

namespace optree {

/// A type as the source has it. Typedefs and qualifiers are types of their own that wrap another.
class Type : public detail::Handle<TypeId> {
 public:
  using Handle::Handle;

  TypeKind kind() const { return entry().kind; }
  Attributes attributes() const { return {storage_, entry().attributes}; }
  std::string_view name() const { return attributes().text(Key::name); }
  Location location() const { return attributes()[Key::loc].location(); }

  /// What a typedef or qualified type wraps; null for other kinds.
  Type wrapped() const { return entry().stripped == id_ ? Type() : attributes().type(Key::type); }
  /// The same type without typedefs and qualifiers.
  Type stripped() const { return {storage_, entry().stripped}; }
  /// The same type without its outer typedefs that only give a name. Stepping by this, and not by wrapped(),
  /// takes no longer for a long chain of typedefs.
  Type significant() const { return {storage_, entry().significant}; }

  // The rest look through typedefs and qualifiers.

  bool is(TypeKind wanted) const { return stripped().kind() == wanted; }
  bool is_void() const { return is(TypeKind::void_type); }
  bool is_pointer() const { return is(TypeKind::pointer_type) || is(TypeKind::reference_type); }
  bool is_record() const { return is(TypeKind::record_type) || is(TypeKind::union_type); }
  bool is_aggregate() const { return is_record() || is(TypeKind::array_type); }
  bool is_function() const { return is(TypeKind::function_type) || is(TypeKind::method_type); }
  /// Integers, enums and booleans.
  bool is_integral() const;
  /// Whether Key::const_, volatile_, restrict_ or atomic applies. An array has those of its elements.
  bool has_qualifier(Key qualifier) const;

  /// In bits; nothing if it is unknown or varies.
  std::optional<std::int64_t> size() const { return layout().number(Key::size); }
  /// In bits; 0 if it is unknown.
  std::int64_t align() const;
  std::int64_t precision() const { return layout()[Key::precision].number(); }
  bool is_signed() const { return layout().flag(Key::signed_); }
  Type pointee() const { return layout().type(Key::pointee); }
  Type element() const { return layout().type(Key::element); }
  std::optional<std::int64_t> length() const { return layout().number(Key::length); }
  Type returns() const { return layout().type(Key::returns); }
  Attribute::Range parameters() const { return layout().items(Key::parameters); }
  Attribute::Range fields() const { return layout().items(Key::fields); }
  /// The attributes of the stripped type.
  Attributes layout() const { return stripped().attributes(); }

 private:
  // A sound tree can still lack a type that some step expects, such as the pointee of an integer.
  const detail::TypeEntry& entry() const {
    if (!id_) detail::refuse_null("a type");
    return storage_->types[id_.index];
  }
};

inline Type Attribute::type() const { return holds(Shape::type) ? Type(storage_, as<TypeId>()) : Type(); }
inline Type Attributes::type(Key key) const { return {storage_, find(key, Shape::type).as<TypeId>()}; }

}  // namespace optree

// Spells types, and defines each at file scope before its first use.
//
// No type in the output varies in size, since the export spells out every stride and offset:
//   int (*)[n][m]   becomes   int (*)[]
//   struct { char name[n]; } *   becomes   char (*)[]
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "emit_c/names.h"
#include "emit_c/syntax.h"
#include "model/declarator.h"

namespace optree::emit {

/// Equal for types that C treats alike, so that a cast between them can be left out.
enum class Identity : std::uint32_t { unknown };

bool is_variable(Type type);
/// A `_BitInt`, which C never widens.
bool is_bit_precise(Type type);
/// An integer that C widens to `int` before it computes with it.
bool is_narrow(Type type);
/// An integer, as that of a bit-field, whose precision no type of C has. It is held in a wider one.
bool is_odd(Type type);
/// The part of fixed size that an array of variable size is made of; null if that is a variable record.
Type fixed_element(Type type);

/// The name of a type that only the compiler can make, such as `__builtin_ms_va_list` or a NEON vector.
/// Empty for any other type.
std::string_view builtin_name(Type type);

class Types {
 public:
  Types(const Module& module, Names& names);

  /// The declaration of `name`, or without one the type's name.
  std::string declare(Type type, const std::string& name = {}) { return declarator(type, name, 0, 0); }
  /// The same, after the definitions that an object of the type needs.
  std::string declare_object(Type type, const std::string& name) {
    return complete(type), declare(type, name);
  }
  /// The same without `const`, for what is assigned after its declaration.
  std::string declare_writable(Type type, const std::string& name);
  /// The same without any qualifier.
  std::string declare_plain(Type type, const std::string& name = {});
  /// The declaration of `array`, which ends in its length, with the elements of a type of variable size.
  std::string declare_elements(Type type, const std::string& array);
  /// The declaration of `name` as a function of this type, whose attributes are left to the caller.
  std::string declare_function(Type type, const std::string& name, Attribute::Range parameter_names);
  std::string pointer_to(Type type) { return declare(type, "*"); }
  /// The standard type that holds the values of an integer, enum or pointer type.
  std::string_view integer_name(Type type) const;
  std::string_view integer_name(std::int64_t bits, bool is_signed) const;
  std::string_view bit_precise_name(std::int64_t bits, bool is_signed) const;
  bool is_pointer_sized(Type type) const { return type.precision() == pointer_size_; }
  /// A struct whose field `value` has this type, may lie at any address and may alias anything.
  std::string unaligned(Type type, std::string_view byte_order);

  /// A type of variable size in full, from the variables that hold its bounds.
  std::string with_bounds(Type type);
  /// Whether with_bounds() may need the bound of this array type.
  bool needs_bound(Type array) const { return entries_[array.stripped().id().index].needs_bound; }
  void set_bound(Type array, std::string variable) { entry(array.stripped()).name = std::move(variable); }

  std::string field_name(Type record, std::size_t member);
  /// What an enum's constant is called in the output; empty if it has none of this name that is an `int`.
  std::string enumerator(Type type, std::string_view name);

  Identity identity(Type type) { return intern(key(type)); }
  Identity identity_of_pointer_to(Type type) { return intern('*' + qualified_key(type)); }
  Identity identity(std::string_view standard_type) { return intern(std::string(standard_type)); }

  /// The definitions that the types spelled since the last call need.
  Block take_definitions();

 private:
  struct Entry {
    std::string name;
    std::string key;
    std::string_view typedef_name;  ///< Of a record or enum without a tag.
    std::vector<std::string> fields;
    std::unordered_map<std::string_view, std::string> enumerators;
    bool is_defined = false;
    bool needs_bound = false;
  };

  Entry& entry(Type type) { return entries_[type.id().index]; }
  Identity intern(const std::string& key);
  const std::string& key(Type type);
  std::string qualified_key(Type type);

  std::string declarator(Type type, const std::string& name, Qualifiers added, Qualifiers dropped);
  std::string suffix_of(Type step);
  std::string parameters(Type function, Attribute::Range names);
  std::string specifier(Type type);
  const std::string& typedef_name(Type type);
  std::string structure(Type type, const std::string& name);
  std::string helper_record(const std::string& wanted_tag, const std::string& body);

  // records.cpp
  const std::string& tag(Type type);
  void complete(Type type);
  void define_record(Type type);
  void define_enum(Type type);
  std::string field(Type record, std::size_t member);
  void assert_layout(Type type);
  void mark_bounds(Type type);

  Names& names_;
  Names tags_;
  std::int64_t pointer_size_;
  bool microsoft_layout_;
  std::vector<Entry> entries_;
  std::unordered_map<std::string, Identity> identities_;
  std::unordered_map<std::string, std::string> helper_records_;
  mutable std::unordered_set<std::string> bit_precise_names_;
  std::vector<Type> undefined_;
  Block definitions_;
};

}  // namespace optree::emit

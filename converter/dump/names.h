// What GCC calls the export's declarations and types.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "optree/module.h"

namespace optree::dump {

/// The start of the name that the C++ front end gives to what has none. A number follows.
inline constexpr std::string_view anonymous_prefix = "._anon_";

/// The identifier of a register, which for a constructor, destructor or conversion is one of GCC's own.
std::string_view identifier_of(Value declaration);

/// The typedef that a type is, or is a qualified version of; otherwise the stripped type.
Type named_part(Type type);

/// A type with the qualifiers that GCC gives it. Those of an array belong to its elements.
struct Qualified {
  enum Qualifier : unsigned { const_ = 1, volatile_ = 2, restrict_ = 4, atomic = 8 };

  Qualified(Type type, unsigned inherited = 0);  // NOLINT: every type converts.
  Qualified element() const { return {type.element(), type.is(TypeKind::array_type) ? qualifiers : 0}; }

  Type type;  ///< Null for void.
  unsigned qualifiers;
};

/// GCC keeps a typedef's name on a copy without its qualifiers or attributes. After `typedef const int
/// fixed`, it calls the value read from one `fixed`, where the export has `int`.
class LostNames {
 public:
  explicit LostNames(const Module& module);
  /// The names of the typedefs of which `type` can be such a copy.
  std::vector<std::string_view> of(const Qualified& type) const;

 private:
  /// What is left of a type without its attributes: the kind, the name, what it is made of, and the length.
  using Shape = std::tuple<TypeKind, std::string_view, std::uint32_t, std::int64_t>;
  static Shape shape_of(Type type);

  std::map<Shape, std::vector<Qualified>> typedefs_;
};

/// Replaces each \UXXXXXXXX, which GCC writes for a letter that its locale lacks, by UTF-8.
std::string without_universal_names(std::string_view text);

}  // namespace optree::dump

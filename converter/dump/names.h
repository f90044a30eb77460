// What GCC calls the export's declarations and types.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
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

/// After `typedef const int fixed`, GCC still calls the value read from one `fixed`, though it is not const.
/// The export calls it `int`.
class QualifiedTypedefs {
 public:
  explicit QualifiedTypedefs(const Module& module);
  /// The names of the typedefs that become `type` when they lose a qualifier.
  std::vector<std::string_view> names_for(const Qualified& type) const;

 private:
  std::unordered_map<std::uint32_t, std::vector<Qualified>> by_stripped_type_;
};

/// Replaces each \UXXXXXXXX, which GCC writes for a letter that its locale lacks, by UTF-8.
std::string without_universal_names(std::string_view text);

}  // namespace optree::dump

// The things that diff compares, each as a list of rows.
#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "diff/hashes.h"

namespace optree {

/// A function or variable, a type, a top-level `asm`, a namespace, or a `using` in one.
struct Subject {
  std::string kind;
  std::string name;
  Location location;
  Value global;
  Op definition;
  Type type;
  Attributes entry = {};  ///< Of a namespace or `using`.

  bool is_defined() const { return definition || (type && !type.attributes().flag(Key::incomplete)); }
};

/// An operation, a register, an element of a table, a field or an enumerator.
struct Row {
  Hash exact = 0;  ///< Equal lists of these mean equal trees.
  Hash loose = 0;  ///< Leaves out what an insertion elsewhere would change, so that rows can be aligned.
  Location location;
  std::string text;
};

using NameSet = std::unordered_set<std::string_view>;

class Subjects {
 public:
  /// `all` adds what lies in system headers.
  Subjects(const Module& module, bool all);

  const Module& module() const { return module_; }
  const std::vector<Subject>& list() const { return list_; }
  Hash hash(const Subject& subject);
  /// Of a function that is only declared, its hash without `noexcept`; otherwise zero.
  Hash hash_without_noexcept(const Subject& subject);
  bool has_unknown_noexcept(const Subject& subject) const;
  /// A local whose name is among `others`, the other version's, is taken to be the same local.
  std::vector<Row> rows(const Subject& subject, const NameSet& others);
  static NameSet local_names(const Subject& subject);

 private:
  friend class RowWriter;

  void add_globals(bool all);
  void add_types(bool all);
  void add_namespaces(bool all);

  const Module& module_;
  Hashes hashes_;
  std::vector<Subject> list_;
  std::multimap<std::uint32_t, Op> default_arguments_;     ///< By function.
  std::multimap<std::uint32_t, Op> default_initializers_;  ///< By class.
  std::vector<std::uint32_t> numbers_;                     ///< Of the values of the subject at hand.
};

}  // namespace optree

// Finding things by name. A module has no symbol table: these read the tree.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "optree/module.h"

namespace optree {

/// Whether `name` is the register's name, qualified name, signature, assembler name or key.
bool is_named(Value declaration, std::string_view name);
/// Whether `name` is the type's name or qualified name. After `struct`, `class`, `union` or `enum` it
/// matches only a type of that sort.
bool is_named(Type type, std::string_view name);

/// The functions and variables of that name, in the module's order. Overloads and statics can share one.
std::vector<Value> find_globals(const Module& module, std::string_view name);
/// The first function of that name, or null.
Value find_function(const Module& module, std::string_view name);
/// The records, enums, typedefs and built-in types of that name, in the module's order.
std::vector<Type> find_types(const Module& module, std::string_view name);
/// The register of that name in the innermost scope around `op` that has one, or null.
Value find_in_scope(Op op, std::string_view name);
/// The index of a record's own field of that name.
std::optional<std::size_t> find_field(Type record, std::string_view name);

/// Answers find_globals() in constant time, for the module as it was when the index was made.
class GlobalIndex {
 public:
  explicit GlobalIndex(const Module& module);
  std::span<const Value> find(std::string_view name) const;

 private:
  std::unordered_map<std::string_view, std::vector<Value>> by_name_;
};

}  // namespace optree

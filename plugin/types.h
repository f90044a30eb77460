#pragma once

#include "gcc.h"

namespace optree::plugin {

class Unit;

class Types {
 public:
  explicit Types(Unit& unit) : unit_(unit) {}

  TypeId of(tree type) {
    const TypeId* known = ids_.get(type);
    return known != nullptr ? *known : add(type);
  }
  /// Describes a type that so far only has an id, and returns its tree; null for any other.
  tree complete(TypeId id);
  /// The attributes `field` and `member` for a FIELD_DECL; none if its record does not list it.
  ListId member(tree field);
  /// Gives an operation those attributes when add_late_members() runs, by when the record is complete.
  void add_member_later(Op op, tree field);
  void add_late_members();
  /// The name of the enumerator that GCC replaced by a constant of an enum's type; null if that is unknown.
  tree enumerator(tree constant);
  /// Before GCC 13, a C enum does not lead to its enumerators' declarations. Call this while they are in
  /// scope.
  void find_c_enumerators(tree type);

 private:
  TypeId add(tree type);
  TypeId defer(tree type, TypeKind kind);
  TypeId variant(tree type);
  TypeId structural(tree type);
  TypeId array(tree type);
  void add_layout(AttributeBuilder& attributes, tree type);
  void add_differences(AttributeBuilder& attributes, tree type, tree base);
  void add_integer(AttributeBuilder& attributes, tree type);
  void add_function(AttributeBuilder& attributes, tree type);
  void add_declaration(AttributeBuilder& attributes, tree type, tree decl);
  void add_record(AttributeBuilder& attributes, tree type);
  void add_enum(AttributeBuilder& attributes, tree type);
  ListId field(tree decl);

  Unit& unit_;
  hash_map<tree, TypeId> ids_;
  hash_map<tree, ListId> members_;
  std::vector<std::pair<Op, tree>> late_members_;
  std::unordered_map<tree, tree>
      enumerators_;  ///< Names by their values, and null by each enum that was entered.
  hash_set<tree> searched_enums_;
  hash_map<tree, tree> c_enumerators_;  ///< Those with attributes, by their entries in TYPE_VALUES.
  /// The declaration and the original of each typedef. Declaring one again can cut GCC's own links to them.
  std::unordered_map<tree, std::pair<tree, tree>> typedefs_;
  std::vector<tree> deferred_;  ///< By the index of the id.
};

/// Whether the size of a complete type is only known at run time.
inline bool has_variable_size(tree type) {
  return TYPE_SIZE(type) != NULL_TREE && TREE_CODE(TYPE_SIZE(type)) != INTEGER_CST &&
         !poly_int_tree_p(TYPE_SIZE(type));
}
/// An array's highest index, if that is only known at run time.
tree variable_bound(tree array);

}  // namespace optree::plugin

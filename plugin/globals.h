#pragma once

#include "gcc.h"

namespace optree::plugin {

class Unit;

/// The module's registers: functions, and variables with static storage.
class Globals {
 public:
  explicit Globals(Unit& unit) : unit_(unit) {}

  /// Whether a function or variable is the module's register, and not a function's.
  bool is_global(tree decl) const;
  /// The register, which stays blank until describe().
  Value of(tree decl);
  /// For an entry in a block's list, which in C is a copy of the declaration that the code uses.
  Value of_block_entry(tree decl);
  /// The outermost function around a declaration, or null.
  Value enclosing_function(tree decl);

  tree decl_of(Value global) const { return entry(global).decl; }
  Op definition(Value global) const { return entry(global).definition; }
  void set_definition(Value global, Op definition) { entry(global).definition = definition; }
  void set_origin(tree helper, tree origin) { entry(of(helper)).origin = origin; }
  std::vector<tree> take_coroutine_helpers() { return std::exchange(coroutine_helpers_, {}); }

  /// The function or variable that the unit defines with this symbol, or null.
  tree defined_as(std::string_view symbol);
  bool has_storage_here(tree variable) const;
  /// Also true of a constant whose storage is elsewhere but whose value is known.
  bool has_definition_here(tree variable) const;

  void describe(Value global);
  void add_symbol(Value global);

 private:
  struct Entry {
    tree decl;
    tree origin = NULL_TREE;
    Op definition = {};
    tree bounded_type = NULL_TREE;  ///< From a block's `extern`. C++ does not pass the bound on to `decl`.
  };

  Entry& entry(Value global) const { return entries_[*entry_of_register_.get(global.id().index)]; }
  tree type_of(const Entry& described);
  void add_linkage(AttributeBuilder& attributes, tree decl, bool is_defined);

  Unit& unit_;
  hash_map<tree, Value> registers_;
  hash_map<tree, Value> by_c_name_;
  mutable hash_map<int_hash<unsigned, 0, UINT_MAX>, unsigned> entry_of_register_;
  mutable std::vector<Entry> entries_;
  std::vector<tree> coroutine_helpers_;
  std::unordered_map<std::string_view, tree> by_symbol_;  ///< Filled on first use, at the end of parsing.
};

/// The register for any declaration, with `attributes` and those that locals and globals have in common.
NewRegister declare_register(Unit& unit, tree decl, AttributeBuilder& attributes);

}  // namespace optree::plugin

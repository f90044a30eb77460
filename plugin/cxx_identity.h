// What tells C++ entities of one name apart, as the ABI's mangling does. Asking GCC to mangle would change
// symbols, so this reads the same facts from the trees. Use it only at the end of parsing.
#pragma once

#include "gcc.h"

namespace optree::plugin {

class CxxIdentity {
 public:
  /// Adds `ordinal` or `named_after`, where the name and the scope are not enough.
  void add_ordinal(AttributeBuilder& attributes, tree decl);
  /// Adds a `distinction` for what the spelled name of a function, variable or type leaves out, if anything.
  void add_distinction(AttributeBuilder& attributes, tree decl, tree template_info);

 private:
  using Hash = std::uint64_t;
  /// What is known of an unnamed type at namespace scope.
  struct Unnamed {
    tree named_after = NULL_TREE;
    unsigned ordinal = 0;
  };

  // cxx_ordinals.cpp
  /// Zero for none.
  unsigned ordinal_of(tree decl);
  tree named_after(tree decl);
  void survey(tree scope);

  // cxx_shapes.cpp: hashes that depend on no address, number or name of a parameter.
  Hash shape(tree node);
  Hash shapes(Hash seed, std::initializer_list<tree> nodes);
  Hash type_shape(tree type);
  Hash parameters_shape(tree function_type);
  Hash declaration_shape(tree decl);
  Hash expression_shape(tree node);
  Hash template_shape(tree pattern);
  Hash template_parameters_shape(tree pattern);
  Hash unspelled_arguments(tree template_info);

  std::unordered_map<tree, Hash> shapes_;
  std::unordered_map<tree, Hash> template_shapes_;
  std::unordered_map<tree, Unnamed> unnamed_;
  std::unordered_map<tree, unsigned> last_ordinals_;  ///< Of each scope that survey() went through.
};

}  // namespace optree::plugin

#pragma once

#include "unit.h"

namespace optree::plugin {

/// Decides what the scope includes for its own sake. The selector adds what that reaches.
class Roots {
 public:
  Roots(Unit& unit, Converter& converter, Selector& selector)
      : unit_(unit), converter_(converter), selector_(selector) {}

  /// Goes through `declarations`, GCC's symbol table and, in C++, the namespaces.
  void add_all(std::span<const tree> declarations);
  /// Goes through the members of a C++ class that was reached.
  void add_members(tree type);
  /// Adds what GCC emits along with a C++ function that was reached: its other variants and its thunks.
  /// Adds its default arguments too.
  void add_companions(tree decl);

 private:
  bool is_in_scope(tree decl);
  void consider(tree entity);
  void add_namespace(tree scope);
  void add_defaults(tree decl);
  void add_aliases();

  Unit& unit_;
  Converter& converter_;
  Selector& selector_;
};

}  // namespace optree::plugin

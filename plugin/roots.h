#pragma once

#include "unit.h"

namespace optree::plugin {

/// Decides what the scope includes for its own sake. The selector adds what that reaches.
class Roots {
 public:
  Roots(Unit& unit, Selector& selector) : unit_(unit), selector_(selector) {}

  /// Goes through `declarations`, GCC's symbol table and, in C++, the namespaces.
  void add_all(std::span<const tree> declarations);
  /// Goes through the members of a C++ class that was reached.
  void add_members(tree type);
  /// Adds what GCC emits along with a C++ function that was reached: its other variants and its thunks.
  void add_companions(tree decl);

 private:
  bool is_in_scope(tree decl);
  void consider(tree entity);
  void add_namespace(tree scope);

  Unit& unit_;
  Selector& selector_;
};

}  // namespace optree::plugin

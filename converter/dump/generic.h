// The GENERIC tree that a function's operations stand for: the plugin's conversion, read backwards.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "optree/module.h"

namespace optree::dump {

/// One node of that tree. It is a view, which finds its operands when asked.
struct Node {
  enum class Form : std::uint8_t {
    absent,
    operation,    ///< `op`, whose kind is the tree code.
    declaration,  ///< The register `value`.
    stand_in,     ///< The variable without storage that `op` spells out.
    callee,       ///< The address of the function `value`, which a direct call leaves out.
    list,         ///< The statements in the body of `op`, if there is not exactly one.
  };

  Form form = Form::absent;
  Op op = {};
  Value value = {};
  Type type = {};  ///< Null for void.

  static Node of(Value value);
  static Node of(Op op);
  static Node body_of(Op owner);

  explicit operator bool() const { return form != Form::absent; }
  bool is(Kind kind) const { return form == Form::operation && op.kind() == kind; }
  /// GCC's name for the tree code.
  std::string_view code() const;
  /// In GENERIC's order. What an attribute holds, such as a field or an index, is not among them.
  std::vector<Node> operands() const;
  /// The first of them, or an absent node.
  Node first() const;
  /// Those of a list, none of an absent node, and otherwise the node itself.
  std::vector<Node> statements() const;
  /// GCC's empty statement, `(void) 0`.
  bool is_empty_statement() const;
};

/// What a block lists: one of its registers, or an entry of its `declares`.
struct Declared {
  Value value;  ///< Null for a type, an enumerator, a label or another name.
  Attributes entry = {};
};

/// One element of a `constructor`, or a packed run of them.
struct Element {
  Attributes place;              ///< The entry of `elements`.
  std::int64_t index = 0;        ///< In an array or vector, or among the fields.
  std::int64_t end = 0;          ///< The index after the last that it fills.
  Node value = {};               ///< Absent for a packed run,
  std::string_view packed = {};  ///< which is these integers.

  /// Removes the first integer of a packed run.
  std::string_view take_integer();
};

/// To keep the order of evaluation, the default stage writes `a[i] = (g(), f())` as `(g(), a[i] = f())`.
struct StoredComma {
  Node store;               ///< Absent if the comma does not end in the store of a call.
  std::vector<Node> parts;  ///< `g()` and `f()`.
};

StoredComma stored_comma(const Node& comma);
std::vector<Declared> declarations_of(Op block);
std::vector<Element> elements_of(Op constructor);
/// Each of these is absent if the variable has none.
Node initializer_of(Value variable);
Node expansion_of(Value variable);
/// The `target_expr` whose slot this is. GCC repeats that node where the export names only the slot.
Node temporary_of(Value slot);

/// A block still lists a compound literal that GCC has folded away, as in `sizeof((int[]){1, 2})`.
bool is_folded_literal(Value variable);
inline constexpr std::string_view folded_literal_cause =
    "the export does not hold the value of a compound literal that is never evaluated";

/// The record that a `component_ref`, `constructor` or `ptrmem_cst` takes its field from.
Type record_of(Op op);
/// Whether it stands for a node. Roles, loads and the like only give the tree its shape.
bool is_node(Op op);

/// The highest index of each variable-length array type.
class Bounds {
 public:
  explicit Bounds(const Module& module);
  /// Absent if nothing in the unit evaluates it.
  Node of(Type array) const;

 private:
  std::unordered_map<std::uint32_t, Value> by_type_;
};

}  // namespace optree::dump

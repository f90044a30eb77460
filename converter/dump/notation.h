// Writes a function as GCC's text dump does. The same walk prints and, with another Output, compares.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "dump/context.h"

namespace optree::dump {

/// The numbers that GCC hands out, which an export does not keep.
enum class Series { declaration, anonymous_name, type };

class Output {
 public:
  using Write = std::function<void()>;

  virtual ~Output() = default;
  /// Whole tokens, with the spaces between them.
  virtual void put(std::string_view text) = 0;
  /// A string constant, in which every space counts.
  virtual void verbatim(std::string_view text) = 0;
  virtual void new_line(int depth) = 0;
  /// `prefix` and the number of the thing that `identity` stands for.
  virtual void numbered(std::string_view prefix, Series series, std::uint64_t identity) = 0;
  /// A finite real.
  virtual void real(std::string_view exact) = 0;
  /// The name of a C++ global that is called.
  virtual void callee(Value global) = 0;
  /// GCC writes one of the two, by a fact that has no bearing on the meaning of the tree.
  virtual void either(const Write& usual, const Write& other) = 0;
  /// The same where the usual is nothing, and nothing else can start like `write`. Returns whether it is
  /// there.
  virtual bool rarely(const Write& write) = 0;
  /// Ends the second choice of either() if it has nothing to offer.
  virtual void reject() = 0;
  /// An operation that GCC writes out in full at each use.
  virtual void repeatable(Op op, const Write& write) = 0;
  /// What follows is written for this operation. Returns whether to go on.
  virtual bool visit(Op op) = 0;
  /// What follows is not in GCC's notation.
  virtual void unsupported(std::string_view cause) = 0;
};

class Notation {
 public:
  Notation(const Context& context, Output& out)
      : context_(context), out_(out), is_cxx_(context.module.is_cxx()) {}

  void function(Op definition);

 private:
  void put(std::string_view text) { out_.put(text); }
  void new_line() { out_.new_line(depth_); }
  void maybe(std::string_view text);

  // notation.cpp: the walk, and statements
  void write(const Node& node);
  void statement(const Node& node);
  void braced(const Node& node);
  void operation(const Node& node);
  bool control(const Node& node);
  void block(const Node& node);
  void if_else(const std::vector<Node>& operands);
  void protected_region(const Node& node);
  void case_label(Attributes attributes);
  void assembly(const Node& node);
  void unknown(const Node& node);

  // notation_expressions.cpp
  bool expression(const Node& node);
  bool constant(const Node& node);
  void operand(const Node& node, int least_priority);
  void separated(const std::vector<Node>& nodes, std::string_view separator = ", ");
  void comma(const Node& node);
  void comma_parts(const std::vector<Node>& parts);
  void conversion(const Node& node);
  void component(const Node& node);
  void memory_reference(const Node& node);
  void constructor(const Node& node);
  void packed_run(const Element& run, bool may_be_raw_data);
  void call(const Node& node);
  void call_name(Node callee);
  void virtual_callee(const Node& node);

  // notation_declarations.cpp
  void name(Value declaration);
  void reference(const Node& node);
  void field_name(Type record, std::int64_t member);
  void declaration(const Declared& declared);
  void variable(Value declared);
  void declarator(const Qualified& type, const Output::Write& write_name);
  void type_declaration(Attributes entry);
  void type(const Qualified& qualified);
  void qualifiers(const Qualified& qualified);
  void type_name(Type type);
  void or_typedef(const Qualified& qualified, const Output::Write& write_name);
  void unnamed_scalar(Type type);
  void pointer(const Qualified& qualified);
  void function_type(Type function, const Qualified& whole, std::string_view sign);
  void parameters(Type function);
  void domains(Type array);
  void record_body(Type record);
  void field_type(Attributes field, const Output::Write& write_name);

  const Context& context_;
  Output& out_;
  const bool is_cxx_;
  int depth_ = 0;
  std::vector<Type> open_records_;
};

}  // namespace optree::dump

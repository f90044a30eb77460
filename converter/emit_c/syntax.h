// C as text: expressions that know when they need parentheses, and lines that know how they nest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <string>
#include <string_view>

#include "optree/error.h"
#include "optree/module.h"

namespace optree::emit {

/// Gives only the reason. emit_c() adds the operation at hand and its location.
class Inexpressible : public Error {
 public:
  using Error::Error;
};

[[noreturn]] void refuse(const std::string& reason);

/// From the loosest to the tightest.
enum class Precedence : std::uint8_t {
  comma,
  assignment,
  conditional,
  logical_or,
  logical_and,
  bit_or,
  bit_xor,
  bit_and,
  equality,
  relation,
  shift,
  sum,
  product,
  unary,
  postfix,
  atom,
};

struct Code {
  std::string text = {};
  Precedence precedence = Precedence::atom;
  /// Of a binary operation, where its left operand ends.
  std::size_t left_length = 0;

  explicit operator bool() const { return !text.empty(); }
  /// The text, in parentheses if it binds less tightly than `least`.
  std::string at(Precedence least) const;
  /// As an argument, an initializer or the right side of an assignment.
  std::string item() const { return at(Precedence::assignment); }
};

Code prefix(std::string_view symbol, const Code& operand);
Code suffix(const Code& operand, std::string_view symbol);
Code binary(const Code& left, std::string_view symbol, const Code& right);
Code ternary(const Code& condition, const Code& chosen, const Code& otherwise);
Code cast_to(std::string_view type, const Code& operand);
Code invoke(std::string_view function, std::string_view arguments);
Code subscript(const Code& array, const Code& index);
/// Adds an item to a list with commas.
void append_item(std::string& list, std::string_view item);

inline constexpr std::size_t deepest_indentation = 40;

enum class Shape : std::uint8_t {
  expression,  ///< A statement that could also be an operand of a comma. Its text has no semicolon.
  declaration,
  statement,
  label,
  directive,
  open,
  close,
  reopen,  ///< Such as "} else {".
};

struct Line {
  Shape shape;
  std::string text;  ///< Further lines in it are indented like the first.
  Op origin = {};
};

/// A list, so that nesting one block in another takes constant time.
using Block = std::list<Line>;

void append(Block& block, Block more);

/// Writes blocks one after the other.
class Page {
 public:
  /// With `sources`, #line directives point to the lines' origins in it.
  explicit Page(const Module* sources = nullptr) : sources_(sources) {}

  void write(const Block& block);
  void blank_line();
  std::string take() { return std::move(text_); }

 private:
  void point_to(Op origin);
  void put(std::string_view text, std::size_t depth);

  const Module* sources_;
  std::string text_;
  FileId file_;
  std::uint32_t line_ = 0;
};

}  // namespace optree::emit

// Where a word stands in a source's text. The tree lacks what GCC has folded away, but the text still has it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "optree/location.h"

namespace optree {

struct Occurrence {
  Point at;
  Point declaration;                      ///< The start of the declaration at file scope that it lies in.
  std::string macro = {};                 ///< The macro whose definition it lies in.
  bool is_member = false;                 ///< After `.` or `->`.
  bool follows_comma = false;             ///< As a field's name does in `offsetof` and `container_of`.
  bool is_tag = false;                    ///< After `struct`, `union`, `enum` or `class`.
  bool is_unevaluated = false;            ///< In the operand of `sizeof`, `typeof`, `offsetof` or the like.
  bool is_declared = false;               ///< After a type, or as the `[name]` of an operand of `asm`.
  bool is_conditional = false;            ///< A directive such as `#if` stands between `declaration` and it.
  bool is_called = false;                 ///< A parenthesis follows it.
  std::vector<std::string> callees = {};  ///< The functions and macros in whose arguments it lies.
};

/// The places where `word` may be a use: in code, initializers, bounds and macros. Comments, strings, and the
/// names that a declaration at file scope declares are left out.
std::vector<Occurrence> occurrences_of(std::string_view word, std::string_view text);

}  // namespace optree

// Types and declarations as a programmer writes them. The results are raw text, not escaped for a terminal.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "optree/operation.h"

namespace optree {

struct Spelling {
  bool cxx = false;
  bool keep_typedefs = true;
  /// Names a record, enum or typedef. By default it is its qualified name, in C after its keyword.
  std::function<std::string_view(Type)> name_of = {};
};

/// A longer spelling is cut short with "…": a few shared types can spell out to any length.
inline constexpr std::size_t longest_spelling = 1 << 14;

/// The declaration of `name` with this type, such as "int (*name)[3]", or just the type.
std::string spell(Type type, std::string_view name = {}, const Spelling& spelling = {});

/// A function type's parameters in parentheses, and a method's qualifiers. `this` is left out, and so are
/// the parameters that GCC adds to constructors and destructors, which it tells by their `names`.
std::string spell_parameters(Type function, const Spelling& spelling, Attribute::Range names,
                             bool show_names = true);

/// The declaration of a register, such as "long find(const char *name, ...)".
std::string spell_declaration(Value declaration, const Spelling& spelling);

}  // namespace optree

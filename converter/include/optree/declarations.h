// Telling where a register is declared from where it is referred to.
#pragma once

#include "optree/operation.h"

namespace optree {

/// Whether it holds a function's code or a static variable's initializer.
inline bool is_definition(Op op) { return op.is(Kind::function_decl) || op.is(Kind::var_decl); }

/// Whether the use declares, defines or places its register, instead of referring to it.
inline bool is_declaration(Use use) {
  const Op user = use.user();
  return use.index() == 0 && (is_definition(user) || user.is(Kind::decl_expr) || user.is(Kind::label_expr));
}

}  // namespace optree

// The kinds of statement that a jump can belong to.
#pragma once

#include "optree/module.h"

namespace optree {

inline bool is_loop_statement(Op op) {
  return op.is(Kind::while_stmt) || op.is(Kind::do_stmt) || op.is(Kind::for_stmt);
}

/// A loop of OpenMP or OpenACC.
inline bool is_directive_loop(Op op) { return info(op.kind()).roles.ends_with("step do"); }

inline bool is_switch(Op op) { return op.is(Kind::switch_stmt) || op.is(Kind::switch_expr); }

}  // namespace optree

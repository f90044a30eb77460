#pragma once

#include "optree/module.h"

namespace optree::dump {

/// Rewrites loops, `switch_stmt`, `break` and `continue` to labels and gotos, as GCC 11 and later do between
/// the plugin's default stage and the dump. The result is for reading as GENERIC, and need not verify.
/// Where GCC writes statement markers, they take the place of a loop of which nothing is left.
void lower_control_flow(Module& module, bool has_markers = false);

}  // namespace optree::dump

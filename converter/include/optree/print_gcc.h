#pragma once

#include "optree/print.h"

namespace optree {

/// Streams the functions of a sound module in the notation of -fdump-tree-original, safe for a terminal.
/// It takes the module over, since it lowers the loops and switches of the default stage as GCC does.
/// Throws Error if `options.function` names no function that is defined.
void print_gcc(Module module, const PrintOptions& options, const std::function<void(std::string_view)>& sink);

}  // namespace optree

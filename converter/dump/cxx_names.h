// The names of C++ functions in the dump. GCC spells them with the printer of its diagnostics, which the
// plugin must not call, so they are read and checked against the export's instead of being reproduced.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "optree/module.h"

namespace optree::dump {

/// The length of the callee's name that `text` starts with, up to the space before the arguments.
std::size_t callee_length(std::string_view text);

/// Whether a qualified name or a whole signature in GCC's spelling can be that of `global`. The scopes and
/// the name must agree. So must the template arguments, where both sides spell them in the same way.
bool can_name(std::string_view spelled, Value global);

/// The last part of each qualified name in a signature. One of them is the own_name() of its function.
std::vector<std::string> names_in(std::string_view signature);
std::string own_name(Value global);

}  // namespace optree::dump

// The compiler options that the output depends on.
#pragma once

#include <string_view>

#include "emit_c/syntax.h"

namespace optree::emit {

/// Whether the unit was compiled with an option that starts like this.
bool has_flag(const Module& module, std::string_view start);
/// The comment that names the options, and checks for those whose absence the file can notice.
Block preamble(const Module& module);

}  // namespace optree::emit

// The dialect of C that the output is compiled in.
#pragma once

#include <string>
#include <vector>

#include "optree/module.h"

namespace optree::emit {

/// The `-std=` option if the default will not do, and a `-fno-builtin-NAME` for each function that is built
/// in there but was not in the source's dialect.
std::vector<std::string> dialect_flags(const Module& module);

}  // namespace optree::emit

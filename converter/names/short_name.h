#pragma once

#include <string>
#include <string_view>

#include "project/linker.h"

namespace optree {

/// A C++ name as people write it: `std::string`, without the library's default template arguments and without
/// unnamed namespaces. A function has its parameters only if the program has overloads of it.
std::string short_name(std::string_view name, const Linker& linker);

}  // namespace optree

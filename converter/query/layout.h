#pragma once

#include "optree/module.h"
#include "optree/query.h"

namespace optree {

/// Without the chain of typedefs. `typedefs` are the module's typedef_names().
Layout layout_of(const Module& module, Type type, std::span<const std::string_view> typedefs);
/// Equal for equal layouts of one type.
std::string shape_of(const Layout& layout);

}  // namespace optree

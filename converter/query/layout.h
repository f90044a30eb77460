#pragma once

#include "optree/module.h"
#include "optree/query.h"

namespace optree {

Layout layout_of(const Module& module, Type type);
/// Equal for equal layouts of one type.
std::string shape_of(const Layout& layout);

}  // namespace optree

#pragma once

#include "optree/module.h"
#include "optree/query.h"

namespace optree {

Layout layout_of(const Module& module, Type type);

}  // namespace optree

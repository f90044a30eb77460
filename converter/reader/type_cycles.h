#pragma once

#include "optree/module.h"

namespace optree {

/// A type that contains itself, or whose spelling would never end; null if there is none.
Type find_cyclic_type(const Module& module);

}  // namespace optree

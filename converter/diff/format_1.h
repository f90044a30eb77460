#pragma once

#include "optree/module.h"

namespace optree {

/// Takes out the facts that format 1 does not record, and spells names as it does. `diff` does this to both
/// sides if their formats differ, so that a newer plugin alone is no change.
void reduce_to_format_1(Module& module);

}  // namespace optree

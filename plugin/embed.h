#pragma once

#include "gcc.h"

namespace optree::plugin {

/// Adds the compressed export to the assembler output, in a section that is not loaded at run time.
/// GCC closes that output after PLUGIN_FINISH_UNIT.
void embed(const Module& module, const Selection& selection);

}  // namespace optree::plugin

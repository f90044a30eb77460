#pragma once

#include "io/compression.h"
#include "model/selection.h"

namespace optree {

/// Streams the selected part of a module, which must hold all that it refers to and have its globals in
/// the order of their keys, as select_all() and Editor::assign_keys() leave them.
void write_json(const Module& module, const Selection& selection, const Sink& sink);

}  // namespace optree

#pragma once

#include <functional>
#include <string_view>

#include "model/selection.h"

namespace optree {

using Sink = std::function<void(std::string_view)>;

/// Streams the selected part of a module, which must hold all that it refers to.
void write_json(const Module& module, const Selection& selection, const Sink& sink);

}  // namespace optree

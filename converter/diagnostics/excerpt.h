// Source lines with a caret and a range under them.
#pragma once

#include <string>

#include "exports/source_lines.h"
#include "optree/location.h"

namespace optree {

/// The lines on which the range starts, the caret lies and the range ends. Empty if there is no such line.
std::string excerpt(SourceLines& sources, const Location& location);

}  // namespace optree

// Source lines with a caret and a range under them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "optree/location.h"

namespace optree {

/// The lines as GCC counts them: without a byte order mark, and ended by LF, CR or both.
std::vector<std::string_view> split_lines(std::string_view text);

/// The lines on which the range starts, the caret lies and the range ends. Empty if there is no such line.
std::string excerpt(std::span<const std::string_view> lines, const Location& location);

}  // namespace optree

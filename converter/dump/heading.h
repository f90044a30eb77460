// What both forms of the dump have in common.
#pragma once

#include <optional>
#include <string_view>

#include "optree/raw_dump.h"

namespace optree::dump {

inline constexpr std::string_view heading_start = ";; Function ";

/// Removes the first line from `text`, and returns it without its end.
std::string_view take_line(std::string_view& text);
std::string_view without_trailing_spaces(std::string_view text);

/// Reads a line such as ";; Function main (null)".
std::optional<DumpHeading> parse_heading(std::string_view line, std::uint32_t number);

}  // namespace optree::dump

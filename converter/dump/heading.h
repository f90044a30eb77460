// What both forms of the dump have in common.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "code/cxx_tokens.h"
#include "optree/raw_dump.h"

namespace optree::dump {

inline constexpr std::string_view heading_start = ";; Function ";
/// What an editor may add to the end of a line, or take from it.
inline constexpr std::string_view blanks = " \t\r";

/// One function of a dump in either form.
struct DumpedFunction {
  DumpHeading heading;
  std::string_view body;
  std::uint32_t body_line = 0;
};

/// Throws Error for a raw dump that is damaged.
std::vector<DumpedFunction> list_functions(std::string_view text, bool is_raw, const std::string& name);

/// Removes the first line from `text`, and returns it without its end.
std::string_view take_line(std::string_view& text);
std::string_view without_trailing_blanks(std::string_view text);

/// Reads a line such as ";; Function main (null)".
std::optional<DumpHeading> parse_heading(std::string_view line, std::uint32_t number);

}  // namespace optree::dump

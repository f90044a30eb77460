// Users' text is any bytes. These make it safe for where it goes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace optree {

/// The length of the well-formed UTF-8 sequence that `text` starts with, or 0.
std::size_t utf8_length(std::string_view text);
bool is_utf8(std::string_view text);
bool is_decimal_integer(std::string_view text);

/// For a terminal: control characters and bytes that are not UTF-8 become escapes such as \n and \x1b.
std::string printable(std::string_view text);
/// Like printable(), in double quotes, with quotes and backslashes escaped too.
std::string in_quotes(std::string_view text);

}  // namespace optree

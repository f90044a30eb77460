// The start of an export, which says where it came from. Reading it costs little, however large the rest is.
#pragma once

#include <string>
#include <string_view>

namespace optree {

/// A unit that reads 50,000 headers stays below this.
inline constexpr std::size_t longest_head = 8 << 20;

/// The text up to the end of `unit`, without the file's closing brace. Empty if `start` does not reach that
/// far, or if another tool has laid the export out.
std::string_view export_head(std::string_view start);
/// The same from a file. Empty too if it cannot be read.
std::string read_export_head(const std::string& path);

}  // namespace optree

// Keeps a mistyped output path from destroying a file that is not ours.
#pragma once

#include <string>
#include <string_view>

namespace optree {

inline constexpr std::string_view emitted_c_opening = "/* Written by optree emit-c";

/// Whether a regular file is there that is not empty.
bool has_content(const std::string& path);
bool begins_with(const std::string& path, std::string_view opening);
/// Whether a regular file is there that begins as our writer begins an export.
bool holds_export(const std::string& path);
/// Whether both paths name one existing regular file.
bool is_same_file(const std::string& a, const std::string& b);
/// Throws Error if writing an export would replace a file that has neither the name nor the content of one.
void require_room_for_export(const std::string& path);

}  // namespace optree

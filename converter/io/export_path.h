// Keeps a mistyped output path from destroying a file that is not ours.
#pragma once

#include <string>

namespace optree {

/// Whether a regular file is there that begins as our writer begins an export.
bool holds_export(const std::string& path);
/// Whether both paths name one existing regular file.
bool is_same_file(const std::string& a, const std::string& b);
/// Throws Error if writing an export would replace a file that has neither the name nor the content of one.
void require_room_for_export(const std::string& path);

}  // namespace optree

// What lies at a path, judged without loading it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace optree {

// How each of our writers begins.
inline constexpr std::string_view export_opening = R"({"format":"optree")";
inline constexpr std::string_view emitted_c_opening = "/* Written by optree emit-c";
inline constexpr std::string_view dot_opening = "digraph";

/// How the exports end that we name ourselves.
inline constexpr std::string_view export_ending = ".optree.json";

/// Whether a file of this name is written with zstd.
bool has_compressed_ending(std::string_view path);
/// Whether the name alone shows an export, as a.optree.json and a.optree.json.zst do.
bool has_export_ending(std::string_view path);
/// Whether the name shows JSON, perhaps compressed.
bool has_json_ending(std::string_view path);
/// Whether a user would choose this name for an export: it ends in .json or .zst.
bool may_name_export(std::string_view path);
/// "dot", "svg", "png" or "pdf", if the name ends as such a picture's does.
std::optional<std::string_view> picture_format(std::string_view path);

/// For "-", /dev/stdout, /dev/fd/3 and the like, the open file that output to this path is meant for.
std::optional<int> descriptor_named(std::string_view path);
/// Whether a regular file is there that is not empty.
bool has_content(const std::string& path);
/// Whether both paths name one existing regular file.
bool is_same_file(const std::string& a, const std::string& b);
/// Whether a readable file is there that begins so, once decompressed.
bool begins_with(const std::string& path, std::string_view opening);
/// Whether the file says "format":"optree" in any layout. Throws Error if it cannot be read.
bool holds_export(const std::string& path);

}  // namespace optree

#include "print/source_lines.h"

#include <algorithm>
#include <filesystem>

#include "io/input_file.h"
#include "optree/error.h"

namespace optree {

void SourceLines::read(const std::string& path, Text& text) {
  try {
    // An export may name anything as its source, and a device or pipe would never end.
    std::error_code ignored;
    if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) throw Error("not a file");
    text.bytes = read_file(path);
  } catch (const Error&) {
    if (first_missing_.empty()) first_missing_ = path;
    return;
  }
  has_any_ = true;
  std::string_view rest = text.bytes;
  if (rest.starts_with("\xef\xbb\xbf")) rest.remove_prefix(3);
  while (!rest.empty()) {
    text.lines.push_back(rest.substr(0, rest.find_first_of("\r\n")));
    rest.remove_prefix(text.lines.back().size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
  }
}

std::optional<std::string_view> SourceLines::line(const std::string& path, std::size_t number) {
  const auto [entry, is_new] = files_.try_emplace(path);
  if (is_new) read(path, entry->second);
  const std::vector<std::string_view>& lines = entry->second.lines;
  return number >= 1 && number <= lines.size() ? std::optional(lines[number - 1]) : std::nullopt;
}

}  // namespace optree

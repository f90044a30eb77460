#include "exports/source_lines.h"

#include <algorithm>
#include <filesystem>

#include "io/input_file.h"
#include "model/digest.h"
#include "optree/error.h"

namespace optree {

namespace fs = std::filesystem;

std::vector<std::string> SourceLines::places_of(const std::string& path) const {
  const fs::path whole = fs::path(module_.unit()[Key::provenance].record().text(Key::folder)) / path;
  std::vector<std::string> places;
  if (!root_.empty()) {
    if (fs::path(path).is_relative()) places.push_back((fs::path(root_) / path).string());
    // The root stands for some leading part of the recorded path.
    const std::string rest = '/' + whole.lexically_normal().relative_path().string();
    for (std::size_t at = 0; at != std::string::npos; at = rest.find('/', at + 1))
      places.push_back(root_ + rest.substr(at));
  }
  places.insert(places.end(), {whole.string(), path});
  return places;
}

std::optional<std::string> SourceLines::read(const std::string& path) {
  Attributes recorded;
  for (const Attribute item : module_.unit()[Key::provenance].record().items(Key::sources)) {
    if (item.record().text(Key::path) == path) recorded = item.record();
  }
  bool has_changed = false;
  for (const std::string& place : places_of(path)) {
    // An export may name anything as its source, and a device or pipe would never end.
    std::error_code ignored;
    if (place == "-" || !fs::is_regular_file(place, ignored)) continue;
    try {
      std::string bytes = read_file(place);
      if (!recorded || digest(bytes) == recorded.text(Key::hash)) return bytes;
      has_changed = true;
    } catch (const Error&) {
      continue;
    }
  }
  std::string& first = has_changed ? first_changed_ : first_missing_;
  if (first.empty()) first = path;
  return std::nullopt;
}

std::optional<std::string_view> SourceLines::line(FileId file, std::size_t number) {
  const auto [entry, is_new] = files_.try_emplace(module_.file(file).path);
  std::vector<std::string_view>& lines = entry->second.lines;
  if (std::optional<std::string> bytes = is_new ? read(entry->first) : std::nullopt) {
    has_any_ = true;
    std::string_view rest = entry->second.bytes = std::move(*bytes);
    if (rest.starts_with("\xef\xbb\xbf")) rest.remove_prefix(3);
    while (!rest.empty()) {
      lines.push_back(rest.substr(0, rest.find_first_of("\r\n")));
      rest.remove_prefix(lines.back().size());
      rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
    }
  }
  return number >= 1 && number <= lines.size() ? std::optional(lines[number - 1]) : std::nullopt;
}

}  // namespace optree

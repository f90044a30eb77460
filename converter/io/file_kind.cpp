#include "io/file_kind.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "io/input_file.h"
#include "optree/error.h"

namespace optree {
namespace {

std::uint64_t size_of_regular_file(const std::string& path) {
  struct stat status {};
  return !descriptor_named(path) && ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode)
             ? status.st_size
             : 0;
}

constexpr std::string_view compressed_ending = ".zst";

std::string_view without_compressed_ending(std::string_view path) {
  return path.substr(0, path.size() - (path.ends_with(compressed_ending) ? compressed_ending.size() : 0));
}

}  // namespace

bool has_compressed_ending(std::string_view path) { return path.ends_with(compressed_ending); }

bool has_export_ending(std::string_view path) {
  return without_compressed_ending(path).ends_with(export_ending) || path.ends_with(".optree.zst");
}

bool has_json_ending(std::string_view path) { return without_compressed_ending(path).ends_with(".json"); }

bool may_name_export(std::string_view path) { return has_json_ending(path) || has_compressed_ending(path); }

std::optional<std::string_view> picture_format(std::string_view path) {
  if (path.ends_with(".gv")) return "dot";
  for (const std::string_view ending : {".dot", ".svg", ".png", ".pdf"}) {
    if (path.ends_with(ending)) return ending.substr(1);
  }
  return std::nullopt;
}

std::optional<int> descriptor_named(std::string_view path) {
  if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    int number = -1;
    if (path.starts_with(folder) &&
        std::from_chars(path.begin() + folder.size(), path.end(), number).ptr == path.end())
      return number;
  }
  return std::nullopt;
}

bool has_content(const std::string& path) { return size_of_regular_file(path) > 0; }

bool is_same_file(const std::string& a, const std::string& b) {
  struct stat first {};
  struct stat second {};
  return ::stat(a.c_str(), &first) == 0 && S_ISREG(first.st_mode) && ::stat(b.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool begins_with(const std::string& path, std::string_view opening) {
  try {
    return has_content(path) && InputFile(path).read().starts_with(opening);
  } catch (const Error&) {
    return false;
  }
}

// Sorted keys put the format in the middle of the file.
bool holds_export(const std::string& path) {
  constexpr std::string_view mark = export_opening.substr(1);
  if (const std::uint64_t size = size_of_regular_file(path); size == 0 || size > input_limit) return false;
  InputFile file(path);
  std::string_view piece = file.read();
  if (piece.starts_with(export_opening)) return true;
  const std::size_t start = piece.find_first_not_of("\xef\xbb\xbf \t\r\n");
  if (start == std::string_view::npos || piece[start] != '{') return false;
  for (std::string squeezed; !piece.empty(); piece = file.read()) {
    squeezed.erase(0, squeezed.size() - std::min(squeezed.size(), mark.size()));
    std::copy_if(piece.begin(), piece.end(), std::back_inserter(squeezed),
                 [](unsigned char byte) { return byte > ' '; });
    if (squeezed.find(mark) != std::string::npos) return true;
  }
  return false;
}

}  // namespace optree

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

}  // namespace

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
  if (!has_content(path) || size_of_regular_file(path) > input_limit) return false;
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

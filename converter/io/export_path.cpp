#include "io/export_path.h"

#include <sys/stat.h>

#include <cstdio>
#include <string_view>

#include "model/text.h"
#include "optree/error.h"

namespace optree {

bool has_content(const std::string& path) {
  struct stat status {};
  return path != "-" && ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

bool begins_with(const std::string& path, std::string_view opening) {
  std::FILE* file = has_content(path) ? std::fopen(path.c_str(), "rb") : nullptr;
  if (file == nullptr) return false;
  std::string start(opening.size(), '\0');
  start.resize(std::fread(start.data(), 1, start.size(), file));
  std::fclose(file);
  return start == opening;
}

bool holds_export(const std::string& path) { return begins_with(path, R"({"format":"optree")"); }

bool is_same_file(const std::string& a, const std::string& b) {
  struct stat first {};
  struct stat second {};
  return ::stat(a.c_str(), &first) == 0 && S_ISREG(first.st_mode) && ::stat(b.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

void require_room_for_export(const std::string& path) {
  if (path.ends_with(".json") || path.ends_with(".zst") || !has_content(path) || holds_export(path)) return;
  throw Error("will not replace " + printable(path) + ", which is not an export");
}

}  // namespace optree

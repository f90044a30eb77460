// Which paths in a project's exports are one file.
//
// Units reach a file by different paths, and different files have equal paths in different folders. So a path
// is resolved from the folder that its export records. The file is then known by a label: its name, with as
// many folders as tell it from the project's other files of that name. A label is the same in each checkout.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "optree/module.h"
#include "project/checkouts.h"

namespace optree {

struct KnownFile {
  std::string path;  ///< As whole as the export allows.
  std::string label;
};

class FileTable {
 public:
  /// Reads only the module's `unit`. Any number of threads may add at once.
  void add(const Module& module, const std::string& export_path);
  /// Call it after the last add() and before find().
  void finish();

  /// `source` is the file's entry among the `sources` of the provenance, if it has one.
  KnownFile find(const Module& module, const std::string& export_path, std::string_view path,
                 Attributes source) const;

 private:
  std::string qualified(const std::string& path, std::string_view hash) const;

  std::mutex lock_;
  Checkouts checkouts_;
  std::unordered_map<std::string, KnownFile> by_path_;
  /// A prefix map can give different files one path.
  std::unordered_map<std::string, std::set<std::string, std::less<>>> mapped_hashes_;
  std::map<std::string, std::vector<const KnownFile*>, std::less<>> by_name_;
};

std::string_view base_name(std::string_view path);
/// Whether `path` is `ending`, or ends in it after a slash.
bool path_ends_with(std::string_view path, std::string_view ending);
/// Without "." and "..", where its text allows that.
std::string normalized(std::string_view path);

}  // namespace optree

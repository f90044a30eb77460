// The folder that `export` and `extract` fill, and the names of the exports in it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/file_kind.h"
#include "model/digest.h"

namespace optree {

/// Makes a folder and its parents. Throws Error.
void make_folder(const std::filesystem::path& path);

using Digest = std::string (*)(std::string_view);
/// The hash in the names that exports of format 1 have. It only serves to find and replace those files.
std::string format_1_digest(std::string_view bytes);

class ExportFolder {
 public:
  /// Makes the folder if it is missing. Throws Error.
  explicit ExportFolder(const std::string& path);

  const std::filesystem::path& absolute() const { return absolute_; }
  /// A file of the folder, as the user would write it.
  std::string file(const std::string& name) const { return (given_ / name).string(); }
  /// Stands for an absolute path as seen from the folder, so that both can move together.
  std::string tag_of(const std::filesystem::path& path, Digest hash = digest) const;
  /// The names in it that end as ours do.
  std::vector<std::string> export_names() const;

 private:
  std::filesystem::path given_;
  std::filesystem::path absolute_;
};

class UniqueNames {
 public:
  /// The start of a plain file name, which no earlier call gave: "main.c-TAG", then "main.c.2-TAG".
  std::string add(std::string_view source, const std::string& tag);

 private:
  std::unordered_map<std::string, unsigned> uses_;
};

}  // namespace optree

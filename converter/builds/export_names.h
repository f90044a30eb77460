// The names that `optree export` gives: "main.c-UUUUUUUUBBBBBBBB.optree.json". The digits U stand for the
// unit's source and object. The digits B sign the rest of the name for one build, so that a build knows its
// own exports even when its records are gone.
#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "builds/folder.h"

namespace optree {

class ExportNames {
 public:
  /// All paths are absolute.
  ExportNames(const ExportFolder& folder, const std::filesystem::path& database);

  /// A name that no earlier call gave. A unit keeps it when its flags change, and builds that have the same
  /// unit share it.
  std::string add(const std::filesystem::path& source, const std::filesystem::path& object);
  const std::unordered_set<std::string>& all() const { return names_; }

  /// Removes the build's exports that add() did not name, unless another build has them too. Returns how many
  /// units have left the build.
  std::size_t remove_others() const;

 private:
  std::string signed_name(const std::string& start) const;

  const ExportFolder& folder_;
  std::string build_tag_;
  std::string format_1_build_tag_;
  /// The exports in the folder, by their names up to the signature.
  std::unordered_multimap<std::string, std::string> present_;
  UniqueNames starts_;
  UniqueNames format_1_starts_;
  std::unordered_set<std::string> names_;
  std::unordered_set<std::string> format_1_names_;
};

}  // namespace optree

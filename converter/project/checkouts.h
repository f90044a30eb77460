// A compiler cache serves one checkout with objects that it made in another. Their embedded exports name the
// other checkout's folder, so one build can seem to have each header twice. This finds such folders.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace optree {

class Checkouts {
 public:
  struct Compile {
    std::string folder;
    std::string source;
    std::string hash;
    std::string object;
    /// Paths and hashes. A cache can only have moved a file that the compile named by a relative path.
    std::vector<std::pair<std::string, std::string>> headers = {};
  };

  void add(Compile compile);
  void finish();
  /// With symbolic links followed where the file is there, and moved into the one checkout that stands for
  /// all.
  std::string real_path(const std::string& path) const;

 private:
  struct Sighting {
    std::string path;
    std::size_t compile;
  };

  bool are_one_checkout(const std::string& one, const Compile& in_one, const std::string& other,
                        const Compile& in_other) const;
  void compare(const Sighting& one, const Sighting& other);

  std::vector<Compile> compiles_;
  /// By a header's hash and name, its paths, each with the compile whose source sorts first.
  std::map<std::string, std::map<std::string, std::size_t>> sightings_;
  std::set<std::pair<std::string, std::string>> compared_;
  std::map<std::string, std::string> moves_;  ///< From root to root, each with a slash at its end.
};

}  // namespace optree

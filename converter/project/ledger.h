// Remembers what each export of a build was made from, so that a second run redoes only what changed.
//
// Each export has a record of the same name in a hidden folder, written after the export. So a run that is
// cut off loses only the units that were under way.
#pragma once

#include <chrono>
#include <mutex>
#include <unordered_set>

#include "model/descriptor.h"
#include "project/folder.h"
#include "project/words.h"

namespace optree {

/// All but keep_only() may be called from several threads.
class Ledger {
 public:
  using Time = std::chrono::system_clock::time_point;

  /// Builds that share a folder of exports have a ledger each. Throws Error if another run has this one.
  Ledger(const ExportFolder& folder, const std::filesystem::path& database);

  /// Whether the export is there, and came from this command and from files with their present contents.
  bool is_current(const std::string& name, const std::string& command);
  /// `inputs` are absolute paths. One that changed after `start` makes the export out of date.
  void record(const std::string& name, const std::string& command, const Words& inputs, Time start);
  /// Removes an export and its record.
  void forget(const std::string& name) const;
  /// Forgets all other exports of the build, and returns how many there were.
  std::size_t keep_only(const std::unordered_set<std::string>& names) const;
  /// A path for the side files of a compile. The next run removes whatever stays there.
  std::filesystem::path scratch_for(const std::string& name) const { return records_ / (name + ".scratch"); }

 private:
  std::string heading(const std::string& name, const std::string& command) const;
  std::string content_of(const std::string& path);

  std::filesystem::path exports_;
  std::filesystem::path records_;
  Descriptor lock_;
  std::mutex contents_lock_;
  std::unordered_map<std::string, std::string>
      contents_;  ///< Units share most headers, so each is read once.
};

}  // namespace optree

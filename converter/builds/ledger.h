// Remembers what each export of a build was made from, so that a second run redoes only what changed.
//
// Each export has a record of the same name in a hidden folder, written after the export. So a run that is
// cut off loses only the units that were under way.
#pragma once

#include <chrono>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "builds/folder.h"
#include "builds/trace.h"
#include "model/descriptor.h"

namespace optree {

/// All but keep_only() may be called from several threads.
class Ledger {
 public:
  /// Builds that share a folder of exports have a ledger each. Throws Error if another run has this one.
  Ledger(const ExportFolder& folder, const std::filesystem::path& database);

  /// Whether the export is there, and came from this command and from files in their present state.
  bool is_current(const std::string& name, const std::string& command);
  /// An input that changed during this run makes the export out of date.
  void record(const std::string& name, const std::string& command, const FileUses& inputs);
  /// Removes an export and its record.
  void forget(const std::string& name) const;
  /// Removes all other records.
  void keep_only(const std::unordered_set<std::string>& names) const;
  /// A path for the side files of a compile. The next run removes whatever stays there.
  std::filesystem::path scratch_for(const std::string& name) const { return records_ / (name + ".scratch"); }

 private:
  std::string heading(const std::string& name, const std::string& command) const;
  const std::string& state_of(const std::string& input);
  std::string outermost_missing(const std::string& path);

  std::filesystem::path exports_;
  std::filesystem::path records_;
  Descriptor lock_;
  std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  std::mutex states_lock_;
  /// Units share most inputs, so each is examined once. As in a record, a use's letter precedes the path.
  std::unordered_map<std::string, std::string> states_;
};

inline constexpr std::string_view record_ending = ".inputs";

/// The folder of the records for the build with this tag.
std::filesystem::path records_folder(const ExportFolder& folder, const std::string& tag);

}  // namespace optree

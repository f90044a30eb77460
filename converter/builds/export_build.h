// Exports each unit of a compile_commands.json, and leaves the build itself as it is.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "builds/plugin_flags.h"

namespace optree {

struct BuildRequest {
  std::string build;  ///< A compile_commands.json, or the folder that holds it.
  std::string folder;
  PluginRequest plugin;
  std::string_view tracer;  ///< The bytes of the library in tracer/.
  unsigned jobs = 0;        ///< 0 is one for each core.
  bool syntax_only = false;
};

struct UnitOutcome {
  enum class Status { exported, unchanged, failed };

  Status status = Status::unchanged;
  std::string source;
  std::string path;         ///< Of the export.
  std::string cause;        ///< Of a failure, in one line.
  std::string diagnostics;  ///< What the compiler printed.
};

/// An entry for a source of C or C++ that gives no export.
struct SkippedSource {
  std::string source;
  std::string cause;
};

struct BuildReport {
  std::vector<UnitOutcome> units;
  std::size_t skipped = 0;                     ///< Entries that repeat another, or compile no C or C++.
  std::vector<SkippedSource> skipped_sources;  ///< Some of those.
  std::size_t removed = 0;                     ///< Exports of units that the build no longer has.

  std::size_t count(UnitOutcome::Status status) const;
  /// A line for each skipped source.
  std::string notes() const;
  std::string text() const;
  std::string json() const;
};

/// Called after each compile, by one thread at a time.
using Progress = std::function<void(const UnitOutcome& unit, std::size_t done, std::size_t total)>;

/// Goes on past a unit that fails. Throws Error if it cannot start.
BuildReport export_build(const BuildRequest& request, const Progress& progress);

}  // namespace optree

// Keeps a command from answering about other code than was built.
//
// A compiler cache restores an object without running the plugin, so the export beside it may be of another
// version of the source. The hashes in an export's provenance show that.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "optree/io.h"

namespace optree {

/// A module with nothing but the `unit` from an export_head(). It has not even that if the head is empty or
/// damaged.
Module parse_head(std::string_view head);

/// Hashes each source once, so it serves one run. Any number of threads may use it.
class Freshness {
 public:
  /// An export that is `expected_old`, such as the first side of a comparison, is never refused or noted.
  explicit Freshness(bool expected_old = false) : expected_old_(expected_old) {}

  /// Like optree::load(), but takes the export inside the object if that was built later, and sets `name` to
  /// what it read. Throws Error if the object was built from other sources than the export.
  Module load(const std::string& path, FileLines* lines, std::string& name);
  /// The same check for an export that `binary` carries, given its export_head().
  void check_embedded(std::string_view head, const std::string& binary);

  /// One line on the sources that have changed since they were exported; empty if there are none.
  std::string note() const;

 private:
  class Placement;

  std::optional<std::string> digest_at(const std::string& path);
  /// A source that differs although the object was built after its last change; empty if there is none.
  std::string check_sources(const Module& module, const Placement& placement, const std::string& object);

  bool expected_old_;
  mutable std::mutex lock_;
  std::unordered_map<std::string, std::optional<std::string>> digests_;
  std::set<std::string> changed_;
};

}  // namespace optree

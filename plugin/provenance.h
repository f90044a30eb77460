// The record of where an export came from.
#pragma once

#include "invocation.h"

namespace optree::plugin {

class Provenance {
 public:
  /// `export_folder` is the folder that `out` names, if it names one.
  Provenance(Invocation invocation, std::string export_folder);

  /// Sets `provenance` in the unit. An export that goes into the object must not hold the temporary names
  /// of a remote compile.
  void add_to(Editor& editor, bool is_embedded);

 private:
  ListId list_sources(Editor& editor);
  std::string map(const std::string& path);

  Invocation invocation_;
  std::string export_folder_;
  std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  std::optional<ListId> sources_;
  bool is_mapped_ = false;
};

}  // namespace optree::plugin

#pragma once

#include "invocation.h"
#include "owner.h"

namespace optree::plugin {

/// Where a unit's export goes. After a compile, a complete export of that compile is there, or none.
/// The export of another compile is never replaced, unless `out` names the file.
class Destination {
 public:
  /// Removes the export of an earlier compile. Throws Error if the path cannot take an export.
  Destination(const std::string& out, Invocation invocation);

  /// The folder that `out` names; empty if it names none.
  const std::string& folder() const { return folder_; }
  void write(const Module& module, const Selection& selection) const;

 private:
  bool is_taken(const std::string& path) const;
  bool is_same_output(const Owner& other) const;
  bool is_same_source(const Owner& other) const;
  bool is_source() const;

  Invocation invocation_;
  std::string folder_;
  std::string path_;
  std::string second_path_;  ///< For when another compile has `path_`. Empty if `out` names the file.
};

}  // namespace optree::plugin

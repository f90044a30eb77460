#pragma once

#include "gcc.h"

namespace optree::plugin {

/// Where a unit's export goes. After a compile, a complete export of that compile is there, or none.
class Destination {
 public:
  /// Removes the export of an earlier compile. Throws Error if the path cannot take an export.
  explicit Destination(const std::string& out);

  void write(const Module& module, const Selection& selection) const;

 private:
  bool is_source() const;

  std::string path_;
};

}  // namespace optree::plugin

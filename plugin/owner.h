#pragma once

#include <optional>
#include <string>

namespace optree::plugin {

/// Whose an export is, as it says itself.
struct Owner {
  std::string source;
  std::string folder;  ///< Empty if the export does not say, as in format version 1.
  std::string output;
  bool is_object = false;
};

/// Nothing unless the file is an export as optree lays it out.
std::optional<Owner> owner_of(const std::string& path);

}  // namespace optree::plugin

#pragma once

#include <filesystem>
#include <string>

#include "builds/words.h"

namespace optree {

/// What the plugin is asked for. An empty text leaves the plugin's default.
struct PluginRequest {
  std::filesystem::path plugin;  ///< Absolute.
  std::string out;
  std::string scope;
  std::string stage;
  bool embed = false;

  /// For the compiler. Throws Error for a scope or a stage that does not exist.
  Words flags() const;
};

/// `given` as an absolute path or, if it is empty, the plugin that was built or installed with the running
/// program. Throws Error if the file is not there.
std::filesystem::path find_plugin(const std::string& given);

}  // namespace optree

#pragma once

#include <filesystem>
#include <string>

#include "project/words.h"

namespace optree {

/// The file that a shell in `directory` would run for this name. Throws Error if there is none.
std::filesystem::path find_program(const std::string& name, const std::filesystem::path& directory);

struct Process {
  std::filesystem::path program;
  Words arguments;  ///< Its own name first.
  std::filesystem::path directory;
  Words environment;          ///< Changes to ours: NAME=VALUE sets and NAME unsets. The last one counts.
  std::filesystem::path log;  ///< Takes its output and its errors.

  /// Waits for it. Returns how it failed, or nothing. Throws Error if it cannot start.
  std::string run() const;
};

}  // namespace optree

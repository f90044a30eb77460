#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace optree {

/// As a change to the environment, it unsets every variable.
inline constexpr std::string_view unset_all = "*";

struct Process {
  std::filesystem::path program;         ///< Without a slash, it is looked for in our PATH.
  std::vector<std::string> arguments;    ///< Its own name first.
  std::filesystem::path directory = {};  ///< Empty for ours.
  /// Changes to ours: NAME=VALUE sets and NAME unsets. The last one counts.
  std::vector<std::string> environment = {};
  // Open files for its standard streams. By default it reads nothing, and writes where we do.
  std::optional<int> input = {};
  std::optional<int> output = {};
  std::optional<int> errors = {};

  /// Waits for it. Returns how it failed, or nothing. Throws Error if it cannot start.
  std::string run() const;
};

/// The value that a variable has after such changes to our environment.
std::optional<std::string> variable_after(const std::vector<std::string>& changes, const std::string& name);

/// The file that a shell in `directory` would run for this name, after these changes to our environment.
/// Throws Error if there is none.
std::filesystem::path find_program(const std::string& name, const std::filesystem::path& directory,
                                   const std::vector<std::string>& environment);

}  // namespace optree

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "builds/words.h"

namespace optree {

/// An entry of a compile_commands.json.
struct CompileCommand {
  std::filesystem::path directory;  ///< Absolute.
  std::filesystem::path file;       ///< Absolute.
  ShellCommand command;
};

/// Reads the file, in the `command` form or the `arguments` form. Throws Error.
std::vector<CompileCommand> read_compile_commands(const std::filesystem::path& path);

}  // namespace optree

// Finds the compiler in a command, behind the programs that only start it.
#pragma once

#include <filesystem>

#include "builds/words.h"

namespace optree {

struct Launch {
  std::filesystem::path directory;
  Words environment;  ///< Changes to ours, as Process takes them.
  /// The compiler, after any launcher that we do not know and so must run, with that launcher's arguments.
  Words program;
  Words arguments;
};

/// Such as gcc, cc, g++-12 and arm-none-eabi-gcc.
bool is_named_like_gcc(const std::string& word);

/// Does what the known launchers would do, and leaves them out. Throws Error for a command that needs a shell
/// or has no compiler.
Launch find_compiler(const ShellCommand& command, const std::filesystem::path& directory);

}  // namespace optree

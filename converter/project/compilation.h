// Takes a build's command apart, and leaves out all that would write into the build.
#pragma once

#include <optional>

#include "project/compile_commands.h"

namespace optree {

struct Compilation {
  std::filesystem::path directory;
  std::filesystem::path source;
  std::string object;  ///< What the build's command writes. It tells two compiles of one source apart.
  Words environment;   ///< NAME=VALUE, from before the compiler's name.
  std::string compiler;
  Words arguments;      ///< With the source, and without outputs. @files are expanded.
  std::string refusal;  ///< Why it cannot be run. Empty if it can.
};

/// Nothing for a command that does not compile C or C++ code: assembler, a precompiled header, a link.
std::optional<Compilation> compilation_of(const CompileCommand& entry);

}  // namespace optree

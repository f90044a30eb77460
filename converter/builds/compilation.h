// Takes a build's command apart, and leaves out all that would write into the build.
#pragma once

#include <optional>

#include "builds/compile_commands.h"
#include "builds/launchers.h"

namespace optree {

struct Compilation {
  std::filesystem::path source;
  std::string object;  ///< What the build's command writes. It tells two compiles of one source apart.
  Launch launch;       ///< Its arguments have the source and no outputs. @files are expanded.
  /// The profile that the build's command reads. GCC names it after the object, so our compile misses it.
  std::optional<std::filesystem::path> profile;
  std::string refusal;  ///< Why it cannot be run. Empty if it can.
  std::string excuse;   ///< Why there is nothing to export, as when it only preprocesses. Empty if there is.
};

/// Nothing for an entry whose file is no source of C or C++: assembler, a header, an object.
std::optional<Compilation> compilation_of(const CompileCommand& entry);

}  // namespace optree

// Only -H tells which precompiled header GCC used: -MD names neither it nor the header that it replaced.
#pragma once

#include <filesystem>
#include <string>

#include "project/words.h"

namespace optree {

struct CompilerLog {
  std::string diagnostics;  ///< All that is not from -H.
  Words precompiled_headers;
};

/// Takes apart what GCC printed when it ran in `directory` with -H.
CompilerLog read_compiler_log(const std::string& text, const std::filesystem::path& directory);

}  // namespace optree

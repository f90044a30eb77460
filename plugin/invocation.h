// What the driver was asked to do. The compiler proper sees only one source and a temporary assembly file.
#pragma once

#include "gcc.h"

namespace optree::plugin {

struct Invocation {
  enum class Goal { object, program, other, nothing };

  Goal goal = Goal::nothing;
  std::string output;         ///< Empty for Goal::nothing, as under -fsyntax-only.
  bool is_probe = false;      ///< The output goes to /dev/null or to standard output.
  bool reads_sources = true;  ///< False if the text was preprocessed elsewhere, as by distcc.
};

Invocation find_invocation();
/// The C and C++ sources on the driver's command line; nothing if that cannot be read.
std::optional<std::vector<std::string>> sources_of_command();

/// What -fstack-usage would call its file, without the ending.
std::string aux_name();
/// The path that debug information would hold, after GCC's prefix maps.
inline std::string mapped(const std::string& path) { return remap_debug_filename(path.c_str()); }
/// The main source, mapped.
std::string main_source();

}  // namespace optree::plugin

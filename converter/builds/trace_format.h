// What the tracer writes: for each use of a file, a letter, the absolute path and a NUL.
#pragma once

namespace optree {

/// The variable of the environment that names the file to append to.
inline constexpr const char* trace_variable = "OPTREE_TRACE";

enum class FileUse : char {
  missed = 'm',      ///< It was looked for in vain.
  looked_for = 'l',  ///< It was there, and no more of it mattered.
  read = 'r',
  compiled = 'c',  ///< Read by the compiler proper, and not by the driver or a script.
  written = 'w',
};

}  // namespace optree

#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "optree/module.h"

namespace optree {

struct PrintOptions {
  std::string function;  ///< If set, only the functions with this name, qualified name, signature or key.
  bool all = false;      ///< Also what lies in system headers.
  bool source = false;   ///< Put the lines of the source files between the operations.
  bool colour = false;   ///< With a terminal's escape sequences.
  std::string source_root = {};  ///< Where the sources are, if they have moved or a prefix map hides them.
};

/// Streams a sound module as readable text that is safe for a terminal. Values are numbered as the rows
/// of the file are. Throws Error if `options.function` names no function that is defined.
/// Returns a source whose lines it left out because the file has changed; empty if there is none.
std::string print(const Module& module, const PrintOptions& options,
                  const std::function<void(std::string_view)>& sink);
std::string print(const Module& module, const PrintOptions& options = {});

}  // namespace optree

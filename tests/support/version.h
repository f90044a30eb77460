// For tests of what only some versions of GCC have.
#pragma once

#include <string>

#include "support/workspace.h"

namespace optree::test {

inline int gcc_major() {
  static const int major = std::stoi(Workspace().must("gcc -dumpversion"));
  return major;
}

}  // namespace optree::test

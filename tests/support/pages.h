// The examples on the manual's pages.
#pragma once

#include <string>

#include "support/workspace.h"

namespace optree::test {

/// The content of the page's code block with this number, counted from 1.
inline std::string block(const Workspace& workspace, const std::string& page, int number) {
  return workspace.must("awk '/^```/ { fences++; next } fences == " + std::to_string(2 * number - 1) +
                        "' \"$SOURCE/" + page + '"');
}

}  // namespace optree::test

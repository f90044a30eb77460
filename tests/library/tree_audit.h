// What the editor must keep true, worked out from nothing and in the plainest way.
#pragma once

#include <cstdint>

#include "optree/editor.h"

namespace optree::test {

/// By climbing from the position and searching each body on the way.
bool is_plainly_visible(Value value, Position position);

/// Throws std::logic_error unless links agree, operands are visible, and each use list holds exactly the
/// operands that name its value. Returns a hash of the tree with its use lists.
std::uint64_t audit(const Module& module);

}  // namespace optree::test

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "diff/hashes.h"

namespace optree {

/// An item that only one of two lists has.
struct Edit {
  bool is_new;
  std::size_t index;
};

/// The fewest removals and insertions that turn one list into the other, in order. Past some hundreds it
/// gives up, and replaces all between the common beginning and end.
std::vector<Edit> align(std::span<const Hash> old_items, std::span<const Hash> new_items);

}  // namespace optree

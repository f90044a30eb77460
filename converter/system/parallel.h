#pragma once

#include <cstddef>
#include <functional>

namespace optree {

/// Calls `job` for each index below `count`, on all cores or on `threads`. After a failure it starts no more,
/// and rethrows the one with the lowest index.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job, unsigned threads = 0);

}  // namespace optree

#include "system/parallel.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace optree {

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job, unsigned threads) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> failures(count);
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        job(index);
      } catch (...) {
        failures[index] = std::current_exception();
        next = count;
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 <
           std::min<std::size_t>(count, threads != 0 ? threads : std::thread::hardware_concurrency()))
      helpers.emplace_back(work);
    work();
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace optree

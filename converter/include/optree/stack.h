// Lets a function recurse as deep as a user's program nests.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

namespace optree {

namespace detail {
bool stack_is_low();
void run_on_new_stack(const std::function<void()>& job);
}  // namespace detail

/// Returns `job()`, run on a further stack if this one is nearly used up. Put it once in each cycle of a
/// recursion. Exceptions pass through; thread-local variables do not.
template <typename Job>
auto with_enough_stack(Job&& job) -> decltype(job()) {
  if (!detail::stack_is_low()) [[likely]] {
    return job();
  }
  if constexpr (std::is_void_v<decltype(job())>) {
    detail::run_on_new_stack([&] { job(); });
  } else {
    std::optional<decltype(job())> result;
    detail::run_on_new_stack([&] { result.emplace(job()); });
    return std::move(*result);
  }
}

}  // namespace optree

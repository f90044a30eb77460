#include "optree/stack.h"

#include <pthread.h>

#include <cstddef>
#include <exception>

#include "optree/error.h"

namespace optree::detail {
namespace {

// How much of a stack of unknown size may be used, and the size and safety margin of our own.
constexpr std::size_t borrowed_bytes = 1 << 20;
constexpr std::size_t stack_bytes = 32 << 20;
constexpr std::size_t margin_bytes = 4 << 20;

thread_local std::uintptr_t stack_floor = 0;

std::uintptr_t stack_position() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); }

struct Task {
  const std::function<void()>& job;
  std::exception_ptr failure;
};

void* run_task(void* data) {
  auto& task = *static_cast<Task*>(data);
  stack_floor = stack_position() - (stack_bytes - margin_bytes);
  try {
    task.job();
  } catch (...) {
    task.failure = std::current_exception();
  }
  return nullptr;
}

}  // namespace

bool stack_is_low() {
  if (stack_floor == 0) stack_floor = stack_position() - borrowed_bytes;
  return stack_position() < stack_floor;
}

// A thread is the stack that sanitizers and valgrind understand. The caller waits, so nothing runs at once.
void run_on_new_stack(const std::function<void()>& job) {
  Task task{job, nullptr};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread;
  const int status = pthread_create(&thread, &attributes, run_task, &task);
  pthread_attr_destroy(&attributes);
  if (status != 0) throw Error("out of memory for deeply nested code");
  pthread_join(thread, nullptr);
  if (task.failure) std::rethrow_exception(task.failure);
}

}  // namespace optree::detail

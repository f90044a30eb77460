#include <coroutine>
#include <string>

template <typename T>
struct Generator {
  struct promise_type {
    T current;
    Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(T value) { return current = value, std::suspend_always(); }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<promise_type> handle;
  ~Generator() { handle.destroy(); }
  bool next() { return handle.resume(), !handle.done(); }
};

Generator<std::string> prefixes(std::string word) {
  for (std::size_t length = 1; length <= word.size(); ++length) co_yield word.substr(0, length);
}

int main() {
  std::size_t total = 0;
  for (auto words = prefixes("tree"); words.next();) total += words.handle.promise().current.size();
  return total != 10;
}

// The bytes of a JSON file as an input range for nlohmann/json, which can say what line it is on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iterator>
#include <string_view>

namespace optree {

class JsonSource {
 public:
  /// `read` gives the next piece, or an empty one at the end.
  explicit JsonSource(std::function<std::string_view()> read) : read_(std::move(read)) { refill(); }

  /// All iterators share the source's position, so one equals another only at the end.
  struct iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    JsonSource* source;

    char operator*() const { return *source->at_; }
    iterator& operator++() { return ++source->at_, *this; }
    bool operator==(const iterator&) const { return source->at_ == source->end_ && !source->refill(); }
  };

  iterator begin() { return {this}; }
  iterator end() { return {this}; }
  /// What has been fetched but not yet consumed.
  std::string_view ahead() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }

  /// The line of the last byte consumed. A final line break belongs to the line that it ends.
  std::uint32_t line() {
    if (counted_ < at_) count_lines(at_ - 1);
    return line_;
  }

 private:
  void count_lines(const char* until) {
    while (const void* found = counted_ < until ? std::memchr(counted_, '\n', until - counted_) : nullptr) {
      counted_ = static_cast<const char*>(found) + 1;
      ++line_;
    }
    counted_ = std::max(counted_, until);
  }

  [[gnu::noinline]] bool refill() {
    line();
    const bool ended_line = at_ != nullptr && at_[-1] == '\n';
    const std::string_view piece = read_();
    at_ = counted_ = piece.empty() ? nullptr : piece.data();
    end_ = at_ + piece.size();
    if (ended_line && !piece.empty()) ++line_;
    return !piece.empty();
  }

  std::function<std::string_view()> read_;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  const char* counted_ = nullptr;
  std::uint32_t line_ = 1;
};

}  // namespace optree

// The bytes of a JSON file as an input range for nlohmann/json, which can say what line it is on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <string_view>

namespace optree {

class JsonSource {
 public:
  /// `read` gives the next piece, or an empty one at the end.
  explicit JsonSource(std::function<std::string_view()> read) : read_(std::move(read)), ahead_(read_()) {}

  /// It takes a line at a time from the source, so only one may be advanced, and it equals another only at
  /// the end.
  struct iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    JsonSource* source;
    mutable const char* at = nullptr;
    mutable const char* end = nullptr;

    char operator*() const { return *at; }
    iterator& operator++() { return ++at, *this; }
    bool operator==(const iterator&) const {
      if (at != end) [[likely]]
        return false;
      const std::string_view line = source->take_line();
      at = line.begin();
      end = line.end();
      return line.empty();
    }
  };

  iterator begin() { return {this}; }
  iterator end() { return {this}; }
  /// What has been fetched but not yet given to an iterator.
  std::string_view ahead() const { return ahead_; }
  /// Whether an iterator has asked for more than there is.
  bool has_ended() const { return has_ended_; }
  /// The line of the last byte consumed. A final line break belongs to the line that it ends.
  std::uint32_t line() const { return line_; }

 private:
  /// Or as much of it as the piece holds.
  [[gnu::noinline]] std::string_view take_line() {
    if (ahead_.empty()) ahead_ = read_();
    has_ended_ = ahead_.empty();
    if (has_ended_) return {};
    line_ += ended_line_ ? 1 : 0;
    const std::size_t line_break = ahead_.find('\n');
    ended_line_ = line_break != std::string_view::npos;
    const std::string_view line = ahead_.substr(0, ended_line_ ? line_break + 1 : line_break);
    ahead_.remove_prefix(line.size());
    return line;
  }

  std::function<std::string_view()> read_;
  std::string_view ahead_;
  std::uint32_t line_ = 1;
  bool ended_line_ = false;
  bool has_ended_ = false;
};

}  // namespace optree

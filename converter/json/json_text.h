// A growing buffer of JSON text. The plugin spends much of its time here, hence the raw pointers.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace optree {

class JsonText {
 public:
  std::string_view view() const { return {data_.get(), static_cast<std::size_t>(end_ - data_.get())}; }
  void clear() { end_ = data_.get(); }

  JsonText& operator<<(std::string_view raw) {
    make_room(raw.size());
    std::memcpy(end_, raw.data(), raw.size());
    end_ += raw.size();
    return *this;
  }
  JsonText& operator<<(char raw) {
    make_room(1);
    *end_++ = raw;
    return *this;
  }
  JsonText& operator<<(std::uint32_t number) { return append_number(number); }
  JsonText& operator<<(std::int64_t number) { return append_number(number); }

  /// A JSON string or, for bytes that are not UTF-8, {"hex":"…"}.
  JsonText& text(std::string_view bytes);

 private:
  template <typename Number>
  JsonText& append_number(Number number) {
    constexpr std::size_t longest = 20;
    make_room(longest);
    end_ = std::to_chars(end_, end_ + longest, number).ptr;
    return *this;
  }
  void make_room(std::size_t size) {
    if (static_cast<std::size_t>(limit_ - end_) < size) [[unlikely]] {
      grow(size);
    }
  }
  void grow(std::size_t size);

  static constexpr std::size_t first_size = 4096;
  std::unique_ptr<char[]> data_{new char[first_size]};
  char* end_ = data_.get();
  char* limit_ = data_.get() + first_size;
};

}  // namespace optree

// Writes a report as JSON, and keeps track of the commas.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "json/json_text.h"
#include "optree/entity.h"

namespace optree {

/// An empty key writes an item of a list, or the whole.
class JsonReport {
 public:
  JsonReport& text(std::string_view key, std::string_view value) { return start(key).text(value), *this; }
  JsonReport& text_if_any(std::string_view key, std::string_view value) {
    return value.empty() ? *this : text(key, value);
  }
  /// Writes nothing for no value.
  JsonReport& number(std::string_view key, std::optional<std::int64_t> value) {
    if (value) start(key) << *value;
    return *this;
  }
  JsonReport& boolean(std::string_view key, bool value) {
    return start(key) << (value ? "true" : "false"), *this;
  }
  JsonReport& flag(std::string_view key, bool value) { return value ? boolean(key, true) : *this; }
  JsonReport& null(std::string_view key) { return start(key) << "null", *this; }
  JsonReport& texts(std::string_view key, std::span<const std::string> values) {
    start(key) << '[';
    is_first_ = true;
    for (const std::string& value : values) text({}, value);
    return close(']');
  }
  JsonReport& place(const SourcePlace& place) {
    text("file", place.file).number("line", place.line).number("column", place.column);
    return place.macros.empty() ? *this : text("macro", place.macros.front()).texts("macros", place.macros);
  }

  template <typename Fill>
  JsonReport& object(std::string_view key, Fill fill) {
    start(key) << '{';
    is_first_ = true;
    fill();
    return close('}');
  }
  /// A list with an object for each item, whose keys `fill(item)` writes. The outermost has one a line.
  template <typename Items, typename Fill>
  JsonReport& objects(std::string_view key, const Items& items, Fill fill) {
    start(key) << '[';
    is_first_ = true;
    ++lists_;
    for (const auto& item : items) {
      breaks_line_ = lists_ == 1;
      object({}, [&] { fill(item); });
    }
    --lists_;
    return close(']');
  }

  std::string finish() const { return std::string(out_.view()) + '\n'; }

 private:
  JsonText& start(std::string_view key) {
    if (!std::exchange(is_first_, false)) out_ << ',';
    if (std::exchange(breaks_line_, false)) out_ << '\n';
    return key.empty() ? out_ : out_ << '"' << key << "\":";
  }
  JsonReport& close(char bracket) {
    out_ << bracket;
    is_first_ = false;
    return *this;
  }

  JsonText out_;
  bool is_first_ = true;
  bool breaks_line_ = false;
  std::size_t lists_ = 0;
};

}  // namespace optree

#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace optree {

/// Reads each source file once. Lines end as they do for GCC: at LF, CRLF or CR.
class SourceLines {
 public:
  /// Counts from 1. Nothing if the file cannot be read or is shorter.
  std::optional<std::string_view> line(const std::string& path, std::size_t number);

  bool has_any() const { return has_any_; }
  /// The first file that could not be read, or nothing.
  const std::string& first_missing() const { return first_missing_; }

 private:
  struct Text {
    std::string bytes;
    std::vector<std::string_view> lines;
  };

  void read(const std::string& path, Text& text);

  std::map<std::string, Text> files_;
  std::string first_missing_;
  bool has_any_ = false;
};

}  // namespace optree

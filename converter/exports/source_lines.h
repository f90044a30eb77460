#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "optree/module.h"

namespace optree {

/// The text that a unit was compiled from. A file whose hash is not the recorded one is never shown.
/// Reads each file once. Lines end as they do for GCC: at LF, CRLF or CR.
class SourceLines {
 public:
  /// Sources are looked for below `root`, then where the compiler ran, then from the current folder.
  SourceLines(const Module& module, std::string root) : module_(module), root_(std::move(root)) {}

  /// Counts from 1. Nothing if the file is not found, has changed, or is shorter.
  std::optional<std::string_view> line(FileId file, std::size_t number);
  /// The whole file; nothing if it is not found or has changed.
  std::optional<std::string> text(FileId file) { return read(module_.file(file).path); }

  bool has_any() const { return has_any_; }
  /// Of the files that were asked for, the first that was not found and the first that has changed.
  const std::string& first_missing() const { return first_missing_; }
  const std::string& first_changed() const { return first_changed_; }

 private:
  struct Text {
    std::string bytes;
    std::vector<std::string_view> lines;
  };

  std::vector<std::string> places_of(const std::string& path) const;
  std::optional<std::string> read(const std::string& path);

  const Module& module_;
  std::string root_;
  std::map<std::string, Text> files_;
  std::string first_missing_;
  std::string first_changed_;
  bool has_any_ = false;
};

}  // namespace optree

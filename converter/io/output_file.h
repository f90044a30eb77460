#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/compression.h"

namespace optree {

/// A file that appears whole, at commit(), or not at all. "-" is standard output, a device or pipe is
/// written into instead of replaced, and a path that ends in ".zst" is compressed. Throws Error.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  const std::string& path() const { return path_; }
  /// Makes the file appear under another name in the same folder.
  void rename(const std::string& path) { path_ = target_ = path; }
  void commit();

 private:
  std::string folder() const { return target_.substr(0, target_.rfind('/') + 1); }
  void follow_links();
  void create_beside_target();
  void claim_temporary_name(const std::function<int(const char*)>& create);

  void write_raw(std::string_view bytes);

  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;     ///< The path with symbolic links followed.
  std::string temporary_;  ///< Empty when writing in place, and while the file has no name.
  bool is_nameless_ = false;
  int descriptor_ = -1;
  std::optional<Compressor> compressor_;
};

/// Writes all of `bytes` through an OutputFile.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace optree

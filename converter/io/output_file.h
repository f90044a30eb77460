#pragma once

#include <memory>
#include <string>
#include <string_view>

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
  void commit();

 private:
  struct Compressor;

  void write_raw(std::string_view bytes);
  void compress(std::string_view bytes, bool is_last);
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;     ///< The path with symbolic links followed.
  std::string temporary_;  ///< Empty when writing in place.
  int descriptor_ = -1;
  std::unique_ptr<Compressor> compressor_;
};

/// Writes all of `bytes` through an OutputFile.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace optree

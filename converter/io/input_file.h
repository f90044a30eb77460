#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/compression.h"

namespace optree {

/// No input may be larger than this, once decompressed.
inline constexpr std::uint64_t input_limit = std::uint64_t{2} << 30;

/// Throws Error if `size` is past the limit.
void require_within_limit(const std::string& place, std::uint64_t size);
/// Throws Error if `size` is more than any export of `packed_size` bytes unpacks to.
void require_likely_ratio(const std::string& place, std::uint64_t size, std::uint64_t packed_size);

/// A path as messages name it.
std::string input_name(const std::string& path);

/// Reads a file piece by piece, and decompresses it if it is in zstd's format. "-" is standard input.
/// Throws Error.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  /// The next piece, valid until the next call; empty at the end. The first is the whole content, or enough
  /// of it to tell what kind of file this is.
  std::string_view read();
  /// The path, for messages.
  const std::string& name() const { return name_; }

 private:
  std::string_view read_raw();
  std::string_view decompress();
  std::string_view decompress_opening();

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::vector<char> buffer_;
  std::string_view unread_;
  std::string opening_;
  std::optional<Decompressor> decompressor_;
  std::uint64_t packed_total_ = 0;
  std::uint64_t total_ = 0;
};

/// All of an InputFile.
std::string read_file(const std::string& path);

}  // namespace optree

// zstd, piece by piece. All here throw Error, and begin its message with their `place`.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace optree {

using Sink = std::function<void(std::string_view)>;

/// Writes one frame with a checksum, which states its size if that is given.
class Compressor {
 public:
  Compressor(std::string place, int level, Sink sink, std::optional<std::uint64_t> size = {});

  void write(std::string_view bytes) { compress(bytes, false); }
  void finish() { compress({}, true); }

 private:
  void compress(std::string_view bytes, bool is_last);

  std::string place_;
  Sink sink_;
  std::shared_ptr<ZSTD_CCtx_s> context_;
  std::vector<char> buffer_;
};

/// Whether the bytes begin with a frame, or with the skippable frame that pzstd puts before each.
bool is_zstd(std::string_view start);

/// Reads any number of frames. Their window may be as large as the largest input, as with `zstd --long=31`,
/// but takes memory only as far as it is filled.
class Decompressor {
 public:
  explicit Decompressor(std::string place);

  /// Takes bytes off `input`, and returns what they held, which may be nothing yet. It is valid until the
  /// next call.
  std::string_view take(std::string_view& input);
  bool is_inside_frame() const { return is_inside_frame_; }

 private:
  std::string place_;
  std::shared_ptr<ZSTD_DCtx_s> context_;
  std::vector<char> buffer_;
  bool is_inside_frame_ = true;
};

/// Hands over the content of all frames piece by piece. It is an error if they do not hold `size` bytes.
void unpack_exactly(std::string_view frames, std::uint64_t size, const std::string& place, const Sink& sink);

}  // namespace optree

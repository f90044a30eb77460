#include "io/compression.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "optree/error.h"

namespace optree {
namespace {

constexpr int largest_window_log = 31;

std::string cause_of(std::size_t status) {
  switch (ZSTD_getErrorCode(status)) {
    case ZSTD_error_frameParameter_windowTooLarge:
      return "the zstd data needs a window larger than the limit of 2 GiB";
    case ZSTD_error_memory_allocation:
      return "not enough memory for the window of the zstd data; compress it without --long";
    case ZSTD_error_dictionary_wrong: return "the zstd data needs a dictionary; unpack it with zstd -D first";
    default: return std::string("damaged zstd data: ") + ZSTD_getErrorName(status);
  }
}

}  // namespace

Compressor::Compressor(std::string place, int level, Sink sink, std::optional<std::uint64_t> size)
    : place_(std::move(place)),
      sink_(std::move(sink)),
      context_(ZSTD_createCCtx(), ZSTD_freeCCtx),
      buffer_(ZSTD_CStreamOutSize()) {
  if (!context_) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, level);
  if (size) ZSTD_CCtx_setPledgedSrcSize(context_.get(), *size);
}

void Compressor::compress(std::string_view bytes, bool is_last) {
  ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
  std::size_t pending = 0;
  do {
    ZSTD_outBuffer output{buffer_.data(), buffer_.size(), 0};
    pending = ZSTD_compressStream2(context_.get(), &output, &input, is_last ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(pending)) throw Error(place_ + ": cannot compress: " + ZSTD_getErrorName(pending));
    sink_({buffer_.data(), output.pos});
  } while (is_last ? pending != 0 : input.pos < input.size);
}

bool is_zstd(std::string_view start) {
  const bool is_skippable =
      start.size() >= 4 && (start[0] & 0xf0) == 0x50 && start.substr(1, 3) == "\x2a\x4d\x18";
  return is_skippable || start.starts_with("\x28\xb5\x2f\xfd");
}

Decompressor::Decompressor(std::string place)
    : place_(std::move(place)), context_(ZSTD_createDCtx(), ZSTD_freeDCtx), buffer_(ZSTD_DStreamOutSize()) {
  if (!context_) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, largest_window_log);
}

std::string_view Decompressor::take(std::string_view& input) {
  ZSTD_inBuffer given{input.data(), input.size(), 0};
  ZSTD_outBuffer output{buffer_.data(), buffer_.size(), 0};
  const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &given);
  if (ZSTD_isError(status)) throw Error(place_ + ": " + cause_of(status));
  is_inside_frame_ = status != 0;
  if (input.empty() && output.pos == 0 && is_inside_frame_)
    throw Error(place_ + ": the zstd data is cut short");
  input.remove_prefix(given.pos);
  return {buffer_.data(), output.pos};
}

void unpack_exactly(std::string_view frames, std::uint64_t size, const std::string& place, const Sink& sink) {
  Decompressor decompressor(place);
  std::uint64_t total = 0;
  while (!frames.empty() || decompressor.is_inside_frame()) {
    const std::string_view piece = decompressor.take(frames);
    if ((total += piece.size()) > size) break;
    if (!piece.empty()) sink(piece);
  }
  if (total != size) throw Error(place + ": damaged zstd data: not of the size that it states");
}

}  // namespace optree

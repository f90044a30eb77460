#include "io/compression.h"

#include <zstd.h>

#include "optree/error.h"

namespace optree {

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

Decompressor::Decompressor(std::string place)
    : place_(std::move(place)), context_(ZSTD_createDCtx(), ZSTD_freeDCtx), buffer_(ZSTD_DStreamOutSize()) {
  if (!context_) throw std::bad_alloc();
}

std::string_view Decompressor::take(std::string_view& input) {
  ZSTD_inBuffer given{input.data(), input.size(), 0};
  ZSTD_outBuffer output{buffer_.data(), buffer_.size(), 0};
  const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &given);
  if (ZSTD_isError(status)) throw Error(place_ + ": damaged zstd data: " + ZSTD_getErrorName(status));
  is_inside_frame_ = status != 0;
  if (input.empty() && output.pos == 0 && is_inside_frame_)
    throw Error(place_ + ": the zstd data is cut short");
  input.remove_prefix(given.pos);
  return {buffer_.data(), output.pos};
}

}  // namespace optree

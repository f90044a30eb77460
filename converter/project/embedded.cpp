#include "project/embedded.h"

#include <zstd.h>

#include <memory>

#include "io/input_file.h"
#include "optree/error.h"

namespace optree {
namespace {

std::size_t checked(std::size_t result, const std::string& context) {
  if (ZSTD_isError(result)) throw Error(context + ": " + ZSTD_getErrorName(result));
  return result;
}

}  // namespace

std::string pack_frame(std::string_view json) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(json.size()), '\0');
  frame.resize(checked(ZSTD_compress2(context.get(), frame.data(), frame.size(), json.data(), json.size()),
                       "cannot compress the export"));
  return frame;
}

std::vector<Frame> split_frames(std::string_view section, const std::string& place) {
  std::vector<Frame> frames;
  // A linker script may pad between the parts with zeros.
  for (std::size_t at = 0; (at = section.find_first_not_of('\0', at)) != std::string_view::npos;) {
    const std::string here = place + ", byte " + std::to_string(at);
    const std::size_t size = checked(ZSTD_findFrameCompressedSize(&section[at], section.size() - at),
                                     here + ": damaged zstd data");
    const std::uint64_t unpacked_size = ZSTD_getFrameContentSize(&section[at], size);
    if (unpacked_size == 0 || unpacked_size >= ZSTD_CONTENTSIZE_ERROR)
      throw Error(here + ": not an export: the zstd frame states no size");
    if (unpacked_size > input_limit)
      throw Error(here + ": larger than the limit of " + std::to_string(input_limit >> 30) + " GiB");
    frames.push_back({section.substr(at, size), unpacked_size, here});
    at += size;
  }
  return frames;
}

void unpack_frame(const Frame& frame, const std::function<void(std::string_view)>& sink) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  const std::string damaged = frame.place + ": damaged zstd data";
  std::vector<char> buffer(ZSTD_DStreamOutSize());
  ZSTD_inBuffer input{frame.bytes.data(), frame.bytes.size(), 0};
  std::uint64_t total = 0;
  for (bool has_more = true; has_more;) {
    ZSTD_outBuffer output{buffer.data(), buffer.size(), 0};
    has_more = checked(ZSTD_decompressStream(context.get(), &output, &input), damaged) != 0;
    total += output.pos;
    const bool is_stuck = has_more && output.pos == 0 && input.pos == input.size;
    if (is_stuck || total > frame.unpacked_size) throw Error(damaged + ": not of the size that it states");
    if (output.pos != 0) sink({buffer.data(), output.pos});
  }
}

}  // namespace optree

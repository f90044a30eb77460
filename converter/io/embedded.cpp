#include "io/embedded.h"

#include <zstd.h>

#include "io/input_file.h"
#include "optree/error.h"

namespace optree {

std::string pack_frame(std::string_view json) {
  std::string frame;
  // The default level, since every compile pays for it.
  Compressor compressor(
      "the export", ZSTD_CLEVEL_DEFAULT, [&](std::string_view piece) { frame += piece; }, json.size());
  compressor.write(json);
  compressor.finish();
  return frame;
}

std::vector<Frame> split_frames(std::string_view section, const std::string& place) {
  std::vector<Frame> frames;
  // A linker script may pad between the parts with zeros.
  for (std::size_t at = 0; (at = section.find_first_not_of('\0', at)) != std::string_view::npos;) {
    const std::string here = place + ", byte " + std::to_string(at);
    const std::size_t size = ZSTD_findFrameCompressedSize(&section[at], section.size() - at);
    if (ZSTD_isError(size)) throw Error(here + ": damaged zstd data: " + ZSTD_getErrorName(size));
    const std::uint64_t unpacked_size = ZSTD_getFrameContentSize(&section[at], size);
    if (unpacked_size == 0 || unpacked_size >= ZSTD_CONTENTSIZE_ERROR)
      throw Error(here + ": not an export: the zstd frame states no size");
    require_within_limit(here, unpacked_size);
    frames.push_back({section.substr(at, size), unpacked_size, here});
    at += size;
  }
  return frames;
}

void unpack_frame(const Frame& frame, const Sink& sink) {
  unpack_exactly(frame.bytes, frame.unpacked_size, frame.place, sink);
}

}  // namespace optree

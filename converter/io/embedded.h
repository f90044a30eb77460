// An export inside an object file: one zstd frame that states its size, in a section of its own.
// Linkers join such sections end to end, so a linked file holds one frame for each unit.
#pragma once

#include <cstdint>

#include <string>
#include <string_view>
#include <vector>

#include "io/compression.h"

namespace optree {

/// By this name, strip, objcopy and -gz treat it as debug information.
inline constexpr std::string_view embedded_section = ".debug_optree";

struct Frame {
  std::string_view bytes;
  std::uint64_t unpacked_size;
  std::string place;  ///< For messages.
};

std::string pack_frame(std::string_view json);
/// The frames of a section. Throws Error, naming `place`, for anything else and for a frame past the limit.
std::vector<Frame> split_frames(std::string_view section, const std::string& place);
/// Hands the frame's content over piece by piece. Throws Error if it is damaged.
void unpack_frame(const Frame& frame, const Sink& sink);

}  // namespace optree

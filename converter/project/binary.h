#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace optree {

struct Section {
  std::string place;  ///< For messages: "libz.a(crc32.o): section .optree".
  std::string bytes;
};

struct Binary {
  std::uint64_t size = 0;
  bool is_linked = false;  ///< An executable or a shared library.
  std::vector<Section> sections;
};

/// The sections with this name in an ELF file, or in the members of an archive. Throws Error.
Binary read_sections(const std::string& path, std::string_view name);

}  // namespace optree

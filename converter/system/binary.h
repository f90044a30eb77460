// The embedded exports of an ELF file or an archive. Each function throws Error for a damaged file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/embedded.h"

namespace optree {

struct Section {
  std::string place;  ///< For messages: "libz.a(crc32.o): section .debug_optree".
  std::string bytes;  ///< As they were before any -gz.
};

struct Binary {
  std::string place;
  std::uint64_t size = 0;         ///< With that of the files that a thin archive names.
  bool is_linked = false;         ///< An executable or a shared library.
  std::vector<Section> sections;  ///< Those that hold exports.

  /// One for each export. They point into `sections`.
  std::vector<Frame> frames() const;
};

/// Reads an ELF file, or the members of an archive. An archive may be thin, and may hold others.
Binary read_binary(const std::string& path);

/// The JSON texts that an ELF file or an archive carries. A file of another kind has none.
std::vector<std::string> embedded_exports(const std::string& path);

}  // namespace optree

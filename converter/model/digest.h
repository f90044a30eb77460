// The one hash for all that is stored: xxHash has the same value on every machine and in every release.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace optree {

std::uint64_t stable_hash(std::string_view bytes, std::uint64_t seed = 0);
/// Sixteen hexadecimal digits.
std::string hex_digits(std::uint64_t hash);
/// What `xxhsum -H3` prints for these bytes.
inline std::string digest(std::string_view bytes) { return hex_digits(stable_hash(bytes)); }
/// The digest of a regular file's bytes as they are on disk; nothing if there is no such file to read.
std::optional<std::string> digest_of_file(const std::string& path);

struct FileDigest {
  std::string digits;
  std::chrono::system_clock::time_point changed;  ///< The file's ctime, read after its bytes.
};
std::optional<FileDigest> digest_with_time(const std::string& path);

}  // namespace optree

#include "model/digest.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "model/descriptor.h"

namespace optree {

std::uint64_t stable_hash(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string hex_digits(std::uint64_t hash) {
  std::string digits(16, '0');
  for (auto digit = digits.rbegin(); hash != 0; hash >>= 4) *digit++ = "0123456789abcdef"[hash & 15];
  return digits;
}

std::optional<std::string> digest_of_file(const std::string& path) {
  const std::optional<FileDigest> found = digest_with_time(path);
  return found ? std::optional(found->digits) : std::nullopt;
}

std::optional<FileDigest> digest_with_time(const std::string& path) {
  // Opening a pipe or a device can block, or take bytes that were meant for another reader.
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) return std::nullopt;
  XXH3_state_t state;
  XXH3_64bits_reset(&state);
  // The buffer is small, so that hashing many headers touches few new pages.
  std::array<char, 1 << 15> buffer;
  for (off_t left = status.st_size; left > 0;) {
    const ssize_t size = ::read(file.get(), buffer.data(), buffer.size());
    if (size <= 0) return std::nullopt;
    XXH3_64bits_update(&state, buffer.data(), size);
    left -= size;
  }
  ::fstat(file.get(), &status);
  const auto changed =
      std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
  return FileDigest{hex_digits(XXH3_64bits_digest(&state)), std::chrono::system_clock::time_point(changed)};
}

}  // namespace optree

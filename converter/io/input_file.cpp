#include "io/input_file.h"

#include <sys/stat.h>
#include <zstd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

constexpr std::size_t piece_size = 1 << 16;
constexpr std::size_t opening_size = 1 << 12;

// Exports shrink to about a tenth. Without a bound, a few kilobytes could take gigabytes of memory.
constexpr std::uint64_t highest_ratio = 1000;
constexpr std::uint64_t always_unpacked = 64 << 20;

int leave_open(std::FILE*) { return 0; }

}  // namespace

void require_within_limit(const std::string& place, std::uint64_t size) {
  if (size > input_limit)
    throw Error(place + ": larger than the limit of " + std::to_string(input_limit >> 30) + " GiB");
}

void require_likely_ratio(const std::string& place, std::uint64_t size, std::uint64_t packed_size) {
  if (size > always_unpacked && size / highest_ratio > packed_size) {
    throw Error(place + ": unpacks to over " + std::to_string(highest_ratio) +
                " times its size; if that is meant, unpack it with zstd first");
  }
}

std::string input_name(const std::string& path) { return path == "-" ? "<stdin>" : printable(path); }

InputFile::InputFile(const std::string& path)
    : name_(input_name(path)),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), path == "-" ? leave_open : std::fclose),
      buffer_(piece_size) {
  if (!file_) throw Error("cannot read " + name_ + ": " + std::strerror(errno));
  struct stat status {};
  if (::fstat(::fileno(file_.get()), &status) == 0) require_within_limit(name_, status.st_size);
  unread_ = read_raw();
  if (is_zstd(unread_)) {
    decompressor_.emplace(name_);
    const auto stated = ZSTD_getFrameContentSize(unread_.data(), unread_.size());
    if (stated < ZSTD_CONTENTSIZE_ERROR) require_within_limit(name_, stated);
  }
}

std::string_view InputFile::read_raw() {
  if (!unread_.empty()) return std::exchange(unread_, {});
  const std::size_t size = std::fread(buffer_.data(), 1, buffer_.size(), file_.get());
  if (std::ferror(file_.get())) throw Error("cannot read " + name_ + ": " + std::strerror(errno));
  require_within_limit(name_, packed_total_ += size);
  return {buffer_.data(), size};
}

std::string_view InputFile::decompress() {
  std::string_view piece;
  while (piece.empty()) {
    unread_ = read_raw();
    if (unread_.empty() && !decompressor_->is_inside_frame()) break;
    piece = decompressor_->take(unread_);
  }
  return piece;
}

// A frame may end anywhere, even after the first byte.
std::string_view InputFile::decompress_opening() {
  for (std::string_view piece; opening_.size() < opening_size && !(piece = decompress()).empty();)
    opening_ += piece;
  return opening_;
}

std::string_view InputFile::read() {
  const std::string_view piece = !decompressor_ ? read_raw()
                                 : total_ == 0  ? decompress_opening()
                                                : decompress();
  require_within_limit(name_, total_ += piece.size());
  require_likely_ratio(name_, total_, packed_total_);
  return piece;
}

std::string read_file(const std::string& path) {
  InputFile file(path);
  std::string all;
  std::error_code unknown;
  if (const std::uintmax_t size = std::filesystem::file_size(path, unknown); !unknown) all.reserve(size);
  for (std::string_view piece = file.read(); !piece.empty(); piece = file.read()) all += piece;
  return all;
}

}  // namespace optree

#include "io/input_file.h"

#include <sys/stat.h>
#include <zstd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

constexpr std::size_t piece_size = 1 << 16;
constexpr std::string_view zstd_magic = "\x28\xb5\x2f\xfd";

int leave_open(std::FILE*) { return 0; }

}  // namespace

struct InputFile::Decompressor {
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::vector<char> buffer = std::vector<char>(piece_size);
  bool inside_frame = true;
};

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : printable(path)),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), path == "-" ? leave_open : std::fclose),
      buffer_(piece_size) {
  if (!file_) throw Error("cannot read " + name_ + ": " + std::strerror(errno));
  struct stat status {};
  if (::fstat(::fileno(file_.get()), &status) == 0) check_size(status.st_size);
  unread_ = read_raw();
  if (unread_.starts_with(zstd_magic)) {
    decompressor_ = std::make_unique<Decompressor>();
    const auto stated = ZSTD_getFrameContentSize(unread_.data(), unread_.size());
    if (stated < ZSTD_CONTENTSIZE_ERROR) check_size(stated);
  }
}

InputFile::~InputFile() = default;

void InputFile::check_size(std::uint64_t size) const {
  if (size > input_limit)
    throw Error(name_ + ": larger than the limit of " + std::to_string(input_limit >> 30) + " GiB");
}

std::string_view InputFile::read_raw() {
  if (!unread_.empty()) return std::exchange(unread_, {});
  const std::size_t size = std::fread(buffer_.data(), 1, buffer_.size(), file_.get());
  if (std::ferror(file_.get())) throw Error("cannot read " + name_ + ": " + std::strerror(errno));
  return {buffer_.data(), size};
}

std::string_view InputFile::decompress() {
  ZSTD_outBuffer output{decompressor_->buffer.data(), decompressor_->buffer.size(), 0};
  while (output.pos == 0) {
    const std::string_view raw = read_raw();
    if (raw.empty() && !decompressor_->inside_frame) break;
    ZSTD_inBuffer input{raw.data(), raw.size(), 0};
    const std::size_t status = ZSTD_decompressStream(decompressor_->context.get(), &output, &input);
    if (ZSTD_isError(status)) throw Error(name_ + ": damaged zstd data: " + ZSTD_getErrorName(status));
    if (raw.empty() && output.pos == 0) throw Error(name_ + ": the zstd data is cut short");
    decompressor_->inside_frame = status != 0;
    unread_ = raw.substr(input.pos);
  }
  return {decompressor_->buffer.data(), output.pos};
}

std::string_view InputFile::read() {
  const std::string_view piece = decompressor_ ? decompress() : read_raw();
  check_size(total_ += piece.size());
  return piece;
}

std::string read_file(const std::string& path) {
  InputFile file(path);
  std::string all;
  for (std::string_view piece = file.read(); !piece.empty(); piece = file.read()) all += piece;
  return all;
}

}  // namespace optree

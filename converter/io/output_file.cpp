#include "io/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "model/text.h"
#include "optree/error.h"

namespace optree {

struct OutputFile::Compressor {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::vector<char> buffer = std::vector<char>(ZSTD_CStreamOutSize());
};

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
  struct stat status {};
  const bool exists = ::stat(path_.c_str(), &status) == 0;
  if (path_ == "-") {
    descriptor_ = ::dup(STDOUT_FILENO);
  } else if (exists && !S_ISREG(status.st_mode)) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    const std::unique_ptr<char, decltype(&std::free)> resolved(::realpath(path_.c_str(), nullptr), std::free);
    if (resolved) target_ = resolved.get();
    // Not mkstemp, whose mode ignores the umask. The name is short, as the target's may be the longest
    // allowed.
    const std::string stem =
        target_.substr(0, target_.rfind('/') + 1) + ".optree-" + std::to_string(::getpid());
    for (int attempt = 0; descriptor_ < 0 && (attempt == 0 || errno == EEXIST); ++attempt) {
      temporary_ = stem + '-' + std::to_string(attempt) + ".tmp";
      descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (exists && descriptor_ >= 0) ::fchmod(descriptor_, status.st_mode & 0777);
  }
  if (descriptor_ < 0) fail();
  if (path_.ends_with(".zst")) {
    compressor_ = std::make_unique<Compressor>();
    ZSTD_CCtx_setParameter(compressor_->context.get(), ZSTD_c_checksumFlag, 1);
    // A fifth smaller than at the default level, which is worth its time for a file that is kept.
    ZSTD_CCtx_setParameter(compressor_->context.get(), ZSTD_c_compressionLevel, 6);
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void OutputFile::fail() const {
  throw Error("cannot write " + printable(path_) + ": " + std::strerror(errno));
}

void OutputFile::write(std::string_view bytes) { compressor_ ? compress(bytes, false) : write_raw(bytes); }

void OutputFile::write_raw(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::compress(std::string_view bytes, bool is_last) {
  ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
  std::size_t pending = 0;
  do {
    ZSTD_outBuffer output{compressor_->buffer.data(), compressor_->buffer.size(), 0};
    pending = ZSTD_compressStream2(compressor_->context.get(), &output, &input,
                                   is_last ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(pending))
      throw Error("cannot compress " + printable(path_) + ": " + ZSTD_getErrorName(pending));
    write_raw({compressor_->buffer.data(), output.pos});
  } while (is_last ? pending != 0 : input.pos < input.size);
}

void OutputFile::commit() {
  if (compressor_) compress({}, true);
  const int closed = ::close(descriptor_);
  descriptor_ = -1;
  if (closed != 0 || (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0)) fail();
  temporary_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace optree

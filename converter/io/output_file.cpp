#include "io/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "io/file_kind.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {

namespace {

// A fifth smaller than at the default level, which is worth its time for a file that is kept.
constexpr int compression_level = 6;

std::string name_of_descriptor(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
  struct stat status {};
  const bool exists = ::stat(path_.c_str(), &status) == 0;
  if (const std::optional<int> inherited = descriptor_named(path_)) {
    descriptor_ = ::dup(*inherited);
  } else if (exists && !S_ISREG(status.st_mode)) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    follow_links();
    create_beside_target();
    if (exists && descriptor_ >= 0) ::fchmod(descriptor_, status.st_mode & 0777);
  }
  if (descriptor_ < 0) fail();
  if (has_compressed_ending(path_))
    compressor_.emplace(printable(path_), compression_level,
                        [this](std::string_view bytes) { write_raw(bytes); });
}

// Unlike realpath, this also follows a link to a file that is not there yet.
void OutputFile::follow_links() {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links; ++links) {
    std::error_code is_no_link;
    const std::filesystem::path next = std::filesystem::read_symlink(target_, is_no_link);
    if (is_no_link) return;
    target_ = (folder() / next).string();
  }
  errno = ELOOP;
  fail();
}

// A file without a name leaves nothing behind when the process is killed. NFS has none, and naming one takes
// /proc.
void OutputFile::create_beside_target() {
  descriptor_ = ::open((folder() + '.').c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  is_nameless_ = descriptor_ >= 0 && ::access(name_of_descriptor(descriptor_).c_str(), F_OK) == 0;
  if (is_nameless_) return;
  if (descriptor_ >= 0) ::close(descriptor_);
  claim_temporary_name([&](const char* name) {
    return descriptor_ = ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  });
}

// Not mkstemp, whose mode ignores the umask. The name is short, as the target's may be the longest allowed.
void OutputFile::claim_temporary_name(const std::function<int(const char*)>& create) {
  for (int attempt = 0; temporary_.empty(); ++attempt) {
    const std::string name =
        folder() + ".optree-" + std::to_string(::getpid()) + '-' + std::to_string(attempt) + ".tmp";
    if (create(name.c_str()) >= 0) temporary_ = name;
    if (temporary_.empty() && errno != EEXIST) fail();
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void OutputFile::fail() const {
  throw Error("cannot write " + printable(path_) + ": " + std::strerror(errno));
}

void OutputFile::write(std::string_view bytes) { compressor_ ? compressor_->write(bytes) : write_raw(bytes); }

void OutputFile::write_raw(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::commit() {
  if (compressor_) compressor_->finish();
  if (is_nameless_) {
    claim_temporary_name([&](const char* name) {
      return ::linkat(AT_FDCWD, name_of_descriptor(descriptor_).c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    });
  }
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

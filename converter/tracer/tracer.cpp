// `optree export` preloads this library into a compile, to learn which files the result depends on. GCC's own
// list has only the headers that it read. It lacks those that it looked for in vain, and all other files.
//
// Each function here calls the C library's, notes the path, and leaves the result and errno as they were.
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdlib>
#include <cstring>

#include "builds/trace_format.h"

namespace optree {
namespace {

// The log is opened anew each time, since a script may close or reuse any descriptor.
void append_to_log(const char* record, std::size_t size) {
  const char* log = std::getenv(trace_variable);
  const long file =
      log == nullptr ? -1 : ::syscall(SYS_openat, AT_FDCWD, log, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0) return;
  // No log is better than one with a hole.
  if (::syscall(SYS_write, file, record, size) != static_cast<long>(size)) ::unlink(log);
  ::syscall(SYS_close, file);
}

void note(FileUse use, const char* path) {
  if (path == nullptr || *path == '\0' || std::strlen(path) >= PATH_MAX) return;
  const int error = errno;
  std::array<char, 2 * PATH_MAX + 2> record;
  record[0] = static_cast<char>(use);
  char* end = &record[1];
  if (*path != '/' && ::getcwd(end, PATH_MAX) != nullptr) end = ::stpcpy(end + std::strlen(end), "/");
  append_to_log(record.data(), ::stpcpy(end, path) + 1 - record.data());
  errno = error;
}

/// The function that the program would have called. Null if the C library hides it.
template <typename Function>
Function* next(const char* name) {
  const int error = errno;
  void* function = ::dlsym(RTLD_NEXT, name);
  errno = error;
  return reinterpret_cast<Function*>(function);
}

void note_lookup(const char* path, bool has_failed) {
  note(has_failed && (errno == ENOENT || errno == ENOTDIR) ? FileUse::missed : FileUse::looked_for, path);
}

void note_opening(const char* path, bool writes, bool has_failed) {
  if (has_failed) return note_lookup(path, true);
  const FileUse reading =
      std::strncmp(program_invocation_short_name, "cc1", 3) == 0 ? FileUse::compiled : FileUse::read;
  note(writes ? FileUse::written : reading, path);
}

int open_file(const char* name, const char* path, int flags, va_list rest) {
  const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  const int file = next<int(const char*, int, ...)>(name)(path, flags, has_mode ? va_arg(rest, mode_t) : 0);
  // With O_TMPFILE, the path is that of a folder.
  if ((flags & O_TMPFILE) != O_TMPFILE)
    note_opening(path, (flags & (O_CREAT | O_TRUNC | O_WRONLY)) != 0, file < 0);
  return file;
}

void* open_stream(const char* name, const char* path, const char* mode) {
  void* stream = next<void*(const char*, const char*)>(name)(path, mode);
  note_opening(path, *mode != 'r', stream == nullptr);
  return stream;
}

template <typename Argument>
int look_for(const char* name, const char* path, Argument argument) {
  const int result = next<int(const char*, Argument)>(name)(path, argument);
  note_lookup(path, result != 0);
  return result;
}

// Before glibc 2.33, stat() was a wrapper of a function that takes the version of its structure.
int old_stat(const char* old_name, const char* name, int version, const char* path, void* status) {
  auto* old = next<int(int, const char*, void*)>(old_name);
  if (old == nullptr) return look_for(name, path, status);
  const int result = old(version, path, status);
  note_lookup(path, result != 0);
  return result;
}

[[gnu::constructor]] void note_program() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel hands the path over as a number.
  note(FileUse::read, reinterpret_cast<const char*>(::getauxval(AT_EXECFN)));
}

// By the end, the plugins are among them.
[[gnu::destructor]] void note_libraries() {
  const auto each = [](dl_phdr_info* library, std::size_t, void*) {
    if (std::strchr(library->dlpi_name, '/') != nullptr) note(FileUse::read, library->dlpi_name);
    return 0;
  };
  ::dl_iterate_phdr(each, nullptr);
}

}  // namespace

// The label gives the symbol its name. A function of that name would clash with what the headers declare.
#define OPTREE_REPLACE(name, Result, parameters)                                 \
  [[gnu::visibility("default")]] Result traced_##name parameters __asm__(#name); \
  Result traced_##name parameters

#define OPTREE_TRACE(suffix)                                                            \
  OPTREE_REPLACE(open##suffix, int, (const char* path, int flags, ...)) {               \
    va_list rest;                                                                       \
    va_start(rest, flags);                                                              \
    const int file = open_file("open" #suffix, path, flags, rest);                      \
    va_end(rest);                                                                       \
    return file;                                                                        \
  }                                                                                     \
  OPTREE_REPLACE(__open##suffix##_2, int, (const char* path, int flags)) {              \
    return traced_open##suffix(path, flags, 0);                                         \
  }                                                                                     \
  OPTREE_REPLACE(fopen##suffix, void*, (const char* path, const char* mode)) {          \
    return open_stream("fopen" #suffix, path, mode);                                    \
  }                                                                                     \
  OPTREE_REPLACE(stat##suffix, int, (const char* path, void* status)) {                 \
    return look_for("stat" #suffix, path, status);                                      \
  }                                                                                     \
  OPTREE_REPLACE(__xstat##suffix, int, (int version, const char* path, void* status)) { \
    return old_stat("__xstat" #suffix, "stat" #suffix, version, path, status);          \
  }

OPTREE_TRACE()
OPTREE_TRACE(64)
OPTREE_REPLACE(access, int, (const char* path, int mode)) { return look_for("access", path, mode); }

}  // namespace optree

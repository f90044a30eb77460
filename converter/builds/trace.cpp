#include "builds/trace.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "optree/error.h"
#include "system/process.h"

namespace optree {
namespace {

/// Which of two uses of one path counts. What a script reads and then writes is its own state, but what was
/// compiled stays an input.
bool overrides(FileUse later, FileUse earlier) {
  switch (earlier) {
    case FileUse::missed: return later == FileUse::written;
    case FileUse::looked_for: return later != FileUse::missed;
    case FileUse::read: return later == FileUse::compiled || later == FileUse::written;
    case FileUse::compiled:
    case FileUse::written: break;
  }
  return false;
}

}  // namespace

// In memory the library has a path without the spaces and colons that LD_PRELOAD cannot hold.
Tracer::Tracer(std::string_view image) : library_(::memfd_create("optree-tracer", MFD_CLOEXEC)) {
  if (library_.get() < 0 || ::write(library_.get(), image.data(), image.size()) != std::ssize(image))
    throw Error(fmt::format("cannot prepare to trace the compiler: {}", std::strerror(errno)));
}

void Tracer::attach(Words& environment, const std::filesystem::path& log) const {
  std::ofstream(log).close();
  const std::optional<std::string> others = variable_after(environment, "LD_PRELOAD");
  environment.push_back(
      fmt::format("LD_PRELOAD={} /proc/{}/fd/{}", others.value_or(""), ::getpid(), library_.get()));
  environment.push_back(fmt::format("{}={}", trace_variable, log.string()));
}

FileUses read_trace(const std::filesystem::path& log) {
  FileUses uses;
  std::ifstream records(log);
  for (std::string record; std::getline(records, record, '\0') && !record.empty();) {
    const auto use = static_cast<FileUse>(record.front());
    FileUse& known = uses.try_emplace(record.substr(1), use).first->second;
    if (overrides(use, known)) known = use;
  }
  std::erase_if(uses, [](const FileUses::value_type& entry) {
    const std::string& path = entry.first;
    // /dev/shm holds ordinary files.
    const bool is_device = path.starts_with("/dev/") && !path.starts_with("/dev/shm/");
    return entry.second == FileUse::written || is_device || path.starts_with("/proc/") ||
           path.starts_with("/sys/");
  });
  return uses;
}

}  // namespace optree

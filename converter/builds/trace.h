// Finds out which files a compile depends on, with the library in tracer/.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "builds/trace_format.h"
#include "builds/words.h"
#include "model/descriptor.h"

namespace optree {

/// By absolute path.
using FileUses = std::map<std::string, FileUse>;

class Tracer {
 public:
  /// `image` is the content of the library. Throws Error.
  explicit Tracer(std::string_view image);

  /// Adds to a process's changes of the environment, so that it and its children report to `log`.
  void attach(Words& environment, const std::filesystem::path& log) const;

 private:
  Descriptor library_;
};

/// What the processes read or looked for, without their own products and the kernel's files.
FileUses read_trace(const std::filesystem::path& log);

}  // namespace optree

// Finding, checking and going through the exports that a command is given.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "optree/io.h"
#include "optree/verify.h"

namespace optree {

/// An export that loads, but breaks the model's rules.
class Unsound : public Error {
 public:
  using Error::Error;
};

/// A violation with the places that it concerns.
struct Finding {
  std::string path;
  std::uint32_t line;  ///< In the export.
  std::string source;  ///< "file:line:column" in the user's source; empty if unknown.
  std::string message;

  std::string text() const;
};

/// Loads an export and verifies it.
Module load_and_verify(const std::string& path, const VerifyOptions& options, std::vector<Finding>& findings);
/// Loads an export, and throws Unsound if it does not verify.
Module load_sound(const std::string& path);

/// The files among `paths`, and the exports below the folders among them, in sorted order.
/// Throws Error for a folder without any.
std::vector<std::string> find_exports(std::span<const std::string> paths);

/// Calls `job` for each index below `count`, on all cores or on `threads`. After a failure it starts no more,
/// and rethrows the one with the lowest index.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job, unsigned threads = 0);

/// Throws Error if `path` is one of the files that the module was compiled from.
void require_not_source(const Module& module, const std::string& path);
/// Throws Error if `path` is the export `input`, or a file that emit-c did not write and that is named like a
/// source: the export's paths may be relative to another folder.
void require_room_for_c(const Module& module, const std::string& input, const std::string& path);

}  // namespace optree

// Finding and checking the exports that a command is given.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "exports/freshness.h"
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

/// Loads an export, through `freshness` if there is one, and verifies it.
Module load_and_verify(const std::string& path, const VerifyOptions& options, std::vector<Finding>& findings,
                       Freshness* freshness = nullptr);
/// The same, but throws Unsound if it does not verify.
Module load_sound(const std::string& path, Freshness* freshness = nullptr);

/// The files among `paths`, and the exports below the folders among them, in sorted order.
/// Throws Error for a folder without any.
std::vector<std::string> find_exports(std::span<const std::string> paths);

}  // namespace optree

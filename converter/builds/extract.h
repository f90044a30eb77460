#pragma once

#include <span>
#include <string>
#include <vector>

#include "exports/freshness.h"

namespace optree {

struct Extraction {
  std::vector<std::string> exports;
  std::vector<std::string> notes;  ///< One for each binary without an export, with the likely cause.
  bool has_linked_input = false;

  std::string text() const;
  std::string json() const;
};

/// Writes the exports that the binaries carry into a folder, equal ones once, in place of those that came
/// from the same binaries before. Throws Error for a damaged binary or a stale export, and if none carries an
/// export.
Extraction extract(std::span<const std::string> binaries, const std::string& folder, Freshness& freshness);

}  // namespace optree

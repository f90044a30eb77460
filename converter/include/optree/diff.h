// What changed between two exports, or two folders of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "optree/entity.h"

namespace optree {

/// An operation, register, field or enumerator that only one side has.
struct Detail {
  bool is_new = false;
  SourcePlace place;
  std::string text;  ///< Safe for a terminal.
};

struct Difference {
  enum class Change : std::uint8_t { added, removed, changed };

  Change change = Change::changed;
  std::string kind;  ///< `function`, `variable`, `type` or `asm`.
  std::string name;
  SourcePlace place;      ///< In the new version, unless it was removed.
  SourcePlace old_place;  ///< Only if it changed.
  std::vector<Detail> details;
  std::size_t further_details = 0;  ///< How many more there are than `details` holds.
};

struct DiffOptions {
  bool all = false;  ///< Also what lies in system headers.
  std::size_t most_details = 100;
};

/// Empty if both have the same trees, apart from positions, the order of definitions, the names of locals
/// and numbering. Sorted by place. Throws Error.
std::vector<Difference> diff(const std::string& old_path, const std::string& new_path,
                             const DiffOptions& options = {});

}  // namespace optree

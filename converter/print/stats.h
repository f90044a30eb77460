#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "optree/module.h"

namespace optree {

/// Counts by kind, over any number of units.
class Stats {
 public:
  void add(const Module& module);
  std::string text() const;
  std::string json() const;

 private:
  using Counts = std::vector<std::pair<std::string_view, std::uint64_t>>;

  Counts totals() const;
  /// The kinds that occur, most frequent first.
  Counts by_kind() const;

  std::uint64_t units_ = 0;
  std::uint64_t globals_ = 0;
  std::uint64_t types_ = 0;
  std::vector<std::uint64_t> operations_ = std::vector<std::uint64_t>(kind_table().size());
};

}  // namespace optree

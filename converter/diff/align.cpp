// Myers's greedy algorithm. Diagonal k holds the points where k more old items than new ones are consumed.
#include "diff/align.h"

#include <algorithm>
#include <optional>

namespace optree {
namespace {

using Index = std::ptrdiff_t;
constexpr Index most_edits = 500;

/// For each number of edits d, how many old items the best path on diagonal k has consumed, at k + d.
using Fronts = std::vector<std::vector<Index>>;

bool comes_by_insertion(const Fronts& fronts, Index edits, Index diagonal) {
  const std::vector<Index>& before = fronts[edits - 1];
  return diagonal == -edits || (diagonal != edits && before[diagonal + edits - 2] < before[diagonal + edits]);
}

std::vector<Edit> trace_back(const Fronts& fronts, Index diagonal) {
  std::vector<Edit> path;
  for (Index edits = std::ssize(fronts) - 1; edits > 0; --edits) {
    const bool is_insertion = comes_by_insertion(fronts, edits, diagonal);
    diagonal += is_insertion ? 1 : -1;
    const Index consumed = fronts[edits - 1][diagonal + edits - 1];
    path.push_back({is_insertion, static_cast<std::size_t>(is_insertion ? consumed - diagonal : consumed)});
  }
  std::reverse(path.begin(), path.end());
  return path;
}

std::optional<std::vector<Edit>> shortest_path(std::span<const Hash> a, std::span<const Hash> b) {
  Fronts fronts;
  for (Index edits = 0; edits <= most_edits; ++edits) {
    fronts.emplace_back(2 * edits + 1);
    for (Index diagonal = -edits; diagonal <= edits; diagonal += 2) {
      Index x = 0;
      if (edits > 0) {
        x = comes_by_insertion(fronts, edits, diagonal) ? fronts[edits - 1][diagonal + edits]
                                                        : fronts[edits - 1][diagonal + edits - 2] + 1;
      }
      while (x < std::ssize(a) && x - diagonal < std::ssize(b) && a[x] == b[x - diagonal]) ++x;
      fronts[edits][diagonal + edits] = x;
      if (x == std::ssize(a) && x - diagonal == std::ssize(b)) return trace_back(fronts, diagonal);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Edit> align(std::span<const Hash> old_items, std::span<const Hash> new_items) {
  if (auto path = shortest_path(old_items, new_items)) return std::move(*path);
  while (!old_items.empty() && !new_items.empty() && old_items.back() == new_items.back()) {
    old_items = old_items.first(old_items.size() - 1);
    new_items = new_items.first(new_items.size() - 1);
  }
  const std::size_t common =
      std::mismatch(old_items.begin(), old_items.end(), new_items.begin(), new_items.end()).first -
      old_items.begin();
  std::vector<Edit> edits;
  for (std::size_t index = common; index < std::max(old_items.size(), new_items.size()); ++index) {
    if (index < old_items.size()) edits.push_back({false, index});
    if (index < new_items.size()) edits.push_back({true, index});
  }
  return edits;
}

}  // namespace optree

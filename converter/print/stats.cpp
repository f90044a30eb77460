#include "print/stats.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace optree {

void Stats::add(const Module& module) {
  ++units_;
  globals_ += module.globals().count();
  types_ += module.types().size();
  for (const Op op : module.root().subtree())
    operations_[static_cast<std::size_t>(op.kind())] += op != module.root() ? 1 : 0;
}

Stats::Counts Stats::totals() const {
  return {{"units", units_},
          {"functions", operations_[static_cast<std::size_t>(Kind::function_decl)]},
          {"variables", operations_[static_cast<std::size_t>(Kind::var_decl)]},
          {"globals", globals_},
          {"types", types_},
          {"operations", std::accumulate(operations_.begin(), operations_.end(), std::uint64_t{0})}};
}

Stats::Counts Stats::by_kind() const {
  Counts counts;
  for (std::size_t kind = 0; kind < operations_.size(); ++kind) {
    if (operations_[kind] > 0) counts.emplace_back(kind_table()[kind].name, operations_[kind]);
  }
  std::stable_sort(counts.begin(), counts.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  return counts;
}

std::string Stats::text() const {
  std::string out;
  for (const auto& [name, count] : totals()) out += fmt::format("{:>10} {}\n", count, name);
  out += '\n';
  for (const auto& [name, count] : by_kind()) out += fmt::format("{:>10} {}\n", count, name);
  return out;
}

std::string Stats::json() const {
  std::string out = "{";
  for (const auto& [name, count] : totals()) out += fmt::format("\"{}\":{},", name, count);
  out += "\"kinds\":{";
  for (const auto& [name, count] : by_kind())
    out += fmt::format("{}\"{}\":{}", out.back() == '{' ? "" : ",", name, count);
  return out + "}}\n";
}

}  // namespace optree

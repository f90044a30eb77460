#include "optree/passes.h"

#include <algorithm>
#include <array>
#include <string>

#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

constexpr std::array<Pass, 5> passes = {{
    {"propagate", propagate},
    {"fold-constants", fold_constants},
    {"fold-branches", fold_branches},
    {"hoist-invariants", hoist_invariants},
    {"erase-unused", erase_unused},
}};

Pass pass_named(std::string_view name) {
  const auto found = std::find_if(passes.begin(), passes.end(), [&](Pass pass) { return pass.name == name; });
  if (found != passes.end()) return *found;
  std::string known;
  for (const Pass& pass : passes) known.append(pass.name).append(", ");
  throw Error("there is no pass " + in_quotes(name) + "; choose from " + known + "all");
}

}  // namespace

std::span<const Pass> all_passes() { return passes; }

std::vector<Pass> passes_named(std::string_view list) {
  std::vector<Pass> named;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    std::string_view name = list.substr(start, end - start);
    while (name.starts_with(' ')) name.remove_prefix(1);
    while (name.ends_with(' ')) name.remove_suffix(1);
    if (name == "all") {
      named.insert(named.end(), passes.begin(), passes.end());
    } else {
      named.push_back(pass_named(name));
    }
    start = end + 1;
  }
  return named;
}

}  // namespace optree

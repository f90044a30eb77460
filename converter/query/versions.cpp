#include "query/versions.h"

#include <algorithm>
#include <unordered_map>

namespace optree {
namespace {

bool agree(const DeclaredVersion& a, const DeclaredVersion& b) {
  const auto may_equal = [](const std::string& x, const std::string& y) {
    return x.empty() || y.empty() || x == y;
  };
  return a.is_cxx == b.is_cxx ? a.form == b.form && may_equal(a.detail, b.detail)
                              : may_equal(a.measure, b.measure);
}

void learn(DeclaredVersion& shown, const DeclaredVersion& other) {
  if (&shown == &other) return;
  shown.is_in_file |= other.is_in_file;
  for (const std::string& symbol : other.symbols) {
    if (std::find(shown.symbols.begin(), shown.symbols.end(), symbol) == shown.symbols.end())
      shown.symbols.push_back(symbol);
  }
  shown.is_symbol_unknown &= shown.symbols.empty();
  shown.trace.units.insert(shown.trace.units.end(), other.trace.units.begin(), other.trace.units.end());
}

}  // namespace

std::vector<DeclaredVersion> differing(std::vector<DeclaredVersion> versions) {
  using Agreeing = std::vector<DeclaredVersion*>;
  std::unordered_map<EntityId, std::vector<Agreeing>> by_entity;
  // A version without details agrees with several, so it must not be the one that others are compared with.
  for (const bool has_detail : {true, false}) {
    for (DeclaredVersion& version : versions) {
      if (version.detail.empty() == has_detail) continue;
      std::vector<Agreeing>& groups = by_entity[version.trace.subject];
      const auto found = std::find_if(groups.begin(), groups.end(), [&](const Agreeing& group) {
        return std::all_of(group.begin(), group.end(),
                           [&](const auto* each) { return agree(*each, version); });
      });
      (found == groups.end() ? groups.emplace_back() : *found).push_back(&version);
    }
  }
  std::vector<bool> is_shown(versions.size());
  for (const auto& [entity, groups] : by_entity) {
    // Where units disagree, the details are what there is to see.
    const auto order = [are_rivals = groups.size() > 1](const DeclaredVersion* version) {
      return std::pair(are_rivals && version->detail.empty(), version->rank);
    };
    for (const Agreeing& group : groups) {
      const auto best = std::min_element(group.begin(), group.end(),
                                         [&](const auto* a, const auto* b) { return order(a) < order(b); });
      is_shown[*best - versions.data()] = true;
      for (const DeclaredVersion* other : group) learn(**best, *other);
    }
  }
  if (std::find(is_shown.begin(), is_shown.end(), false) == is_shown.end()) return versions;
  std::vector<DeclaredVersion> shown;
  for (std::size_t index = 0; index < versions.size(); ++index) {
    if (is_shown[index]) shown.push_back(std::move(versions[index]));
  }
  return shown;
}

}  // namespace optree

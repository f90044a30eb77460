#include "project/checkouts.h"

#include <algorithm>
#include <filesystem>

#include "project/files.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

bool exists(const std::string& path) {
  std::error_code missing;
  return fs::exists(path, missing);
}

std::string with_links_followed(const std::string& path) {
  std::error_code unreadable;
  const fs::path real = path.starts_with('/') ? fs::weakly_canonical(path, unreadable) : fs::path();
  return real.empty() ? normalized(path) : real.string();
}

/// What is left of two paths without the parts that end both.
std::pair<std::string, std::string> roots_of(std::string one, std::string other) {
  do {
    one.resize(one.rfind('/'));
    other.resize(other.rfind('/'));
  } while (!one.empty() && !other.empty() && base_name(one) == base_name(other));
  return {one + '/', other + '/'};
}

std::string moved(const std::string& path, const std::string& from, const std::string& to) {
  return path.starts_with(from) ? to + path.substr(from.size()) : path;
}

}  // namespace

void Checkouts::add(Compile compile) {
  if (!compile.folder.starts_with('/')) return;
  const auto headers = std::exchange(compile.headers, {});
  compiles_.push_back(std::move(compile));
  for (const auto& [path, hash] : headers) {
    std::size_t& first = sightings_[std::string(hash).append(base_name(path))]
                             .try_emplace(path, compiles_.size() - 1)
                             .first->second;
    if (compiles_.back().source < compiles_[first].source) first = compiles_.size() - 1;
  }
}

// Two programs may have equal copies of a header too. But one build compiles no source in both roots, and a
// checkout has the other's sources.
bool Checkouts::are_one_checkout(const std::string& one, const Compile& in_one, const std::string& other,
                                 const Compile& in_other) const {
  const auto is_in = [](const Compile& compile, const std::string& root) {
    return compile.folder.starts_with(root);
  };
  if (!is_in(in_one, one) || !is_in(in_other, other) || one.starts_with(other) || other.starts_with(one))
    return false;
  std::multimap<std::string, const Compile*> of_one;
  for (const Compile& compile : compiles_) {
    if (is_in(compile, one)) of_one.emplace(moved(compile.source, one, other), &compile);
  }
  for (const Compile& compile : compiles_) {
    for (auto [twin, end] = of_one.equal_range(compile.source); twin != end && is_in(compile, other);
         ++twin) {
      if (twin->second->hash != compile.hash || twin->second->object == compile.object) return false;
    }
  }
  return (!exists(one) && !exists(other)) || exists(moved(in_one.source, one, other)) ||
         exists(moved(in_other.source, other, one));
}

void Checkouts::compare(const Sighting& one, const Sighting& other) {
  const auto [from, to] = roots_of(one.path, other.path);
  if (real_path(one.path) == real_path(other.path) || moves_.contains(from) ||
      !compared_.emplace(from, to).second)
    return;
  if (!are_one_checkout(from, compiles_[one.compile], to, compiles_[other.compile])) return;
  // The root that stands for both is one that is there, so that its sources can be named.
  const bool goes_back = exists(from) && !exists(to) && !moves_.contains(to);
  moves_.emplace(goes_back ? to : from, goes_back ? from : to);
}

void Checkouts::finish() {
  // A header that many programs each have a copy of must not take time for each pair of them.
  constexpr std::size_t most_rivals = 8;
  for (Compile& compile : compiles_) {
    compile.folder = with_links_followed(compile.folder) + '/';
    compile.source = with_links_followed(compile.source);
  }
  for (const auto& [header, paths] : sightings_) {
    std::vector<Sighting> earlier;
    for (const auto& [path, compile] : paths) {
      if (paths.size() == 1) break;
      const Sighting sighting{with_links_followed(path), compile};
      for (const Sighting& rival : earlier) compare(sighting, rival);
      const auto is_same = [&](const Sighting& rival) {
        return real_path(rival.path) == real_path(sighting.path);
      };
      if (earlier.size() < most_rivals && std::none_of(earlier.begin(), earlier.end(), is_same))
        earlier.push_back(sighting);
    }
  }
  sightings_.clear();
}

std::string Checkouts::real_path(const std::string& path) const {
  std::string real = with_links_followed(path);
  for (std::size_t step = 0; step < moves_.size(); ++step) {
    const auto move = std::find_if(moves_.begin(), moves_.end(),
                                   [&](const auto& each) { return real.starts_with(each.first); });
    if (move == moves_.end()) break;
    real = moved(real, move->first, move->second);
  }
  return real;
}

}  // namespace optree

// Collects findings from many units, each once.
#pragma once

#include <algorithm>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/exports.h"
#include "io/parallel.h"
#include "query/entities.h"

namespace optree {

/// Calls `job(module, index)` for each export, on all cores.
template <typename Job>
void for_each_unit(std::span<const std::string> paths, Job job) {
  const std::vector<std::string> files = find_exports(paths);
  in_parallel(files.size(), [&](std::size_t index) { job(load_sound(files[index]), index); });
}

/// Of the findings with one key, it keeps the one with the least `rank`, so that no result depends on timing.
template <typename Item>
class Gathering {
 public:
  void add(std::string key, std::size_t rank, Item item) {
    const std::scoped_lock held(lock_);
    const auto [entry, is_new] = by_key_.try_emplace(std::move(key));
    if (is_new || rank < entry->second.rank) entry->second = {rank, added_++, std::move(item)};
  }

  /// By place; findings at one place stay in the order in which their unit gave them.
  std::vector<Item> take() {
    std::vector<Entry*> entries;
    for (auto& [key, entry] : by_key_) entries.push_back(&entry);
    const auto order = [](const Entry* entry) {
      const SourcePlace& place = entry->item.place;
      return std::tie(place.file, place.line, place.column, entry->rank, entry->turn);
    };
    std::sort(entries.begin(), entries.end(),
              [&](const Entry* a, const Entry* b) { return order(a) < order(b); });
    std::vector<Item> items;
    items.reserve(entries.size());
    for (Entry* entry : entries) items.push_back(std::move(entry->item));
    return items;
  }

 private:
  struct Entry {
    std::size_t rank = 0;
    std::size_t turn = 0;
    Item item;
  };

  std::mutex lock_;
  std::unordered_map<std::string, Entry> by_key_;
  std::size_t added_ = 0;
};

}  // namespace optree

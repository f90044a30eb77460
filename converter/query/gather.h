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
#include "query/unit.h"

namespace optree {

/// Calls `job(unit, index)` for each export, on all cores.
template <typename Job>
void for_each_unit(std::span<const std::string> paths, Job job) {
  const std::vector<std::string> files = find_exports(paths);
  Freshness freshness;
  in_parallel(files.size(), [&](std::size_t index) {
    const Module module = load_sound(files[index], &freshness);
    QueriedUnit unit(module, files[index]);
    job(unit, index);
  });
}

template <typename Item>
struct Traced : Item {
  Origin origin;
};

/// The findings, with the unit of each whose subject has several forms: its source if that tells the forms
/// apart, and otherwise its export.
template <typename Item, typename Found>
std::vector<Item> with_units(std::vector<Found> found) {
  struct Subject {
    const Origin* first = nullptr;
    std::unordered_map<std::string_view, const Origin*> by_source;
    bool has_forms = false;
    bool needs_exports = false;
  };
  std::unordered_map<std::string_view, Subject> subjects;
  for (const Found& each : found) {
    const auto differs = [&](const Origin* other) {
      return other->form != each.origin.form && other->export_path != each.origin.export_path;
    };
    if (each.origin.subject.empty()) continue;
    Subject& subject = subjects.try_emplace(each.origin.subject, Subject{&each.origin}).first->second;
    subject.has_forms |= differs(subject.first);
    subject.needs_exports |=
        differs(subject.by_source.try_emplace(each.origin.source, &each.origin).first->second);
  }
  std::vector<Item> items;
  items.reserve(found.size());
  for (Found& each : found) {
    const Subject& subject = subjects[each.origin.subject];
    if (subject.has_forms || subject.needs_exports)
      each.unit = subject.needs_exports ? each.origin.export_path : each.origin.source;
    items.push_back(std::move(static_cast<Item&>(each)));
  }
  return items;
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

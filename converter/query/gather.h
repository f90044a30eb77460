// Collects findings from many units, each once.
#pragma once

#include <algorithm>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "names/queried_unit.h"
#include "optree/query.h"
#include "project/program.h"

namespace optree {

/// Where a finding comes from.
struct Trace {
  EntityId file = {};
  EntityId subject = {};  ///< Findings of one subject are about one piece of code or one declaration.
  std::vector<std::uint32_t> units = {};  ///< All that have it. The first is the one that it is shown from.
};

/// A finding with its trace.
template <typename Item>
struct Traced : Item {
  Trace trace = {};
};

/// For each finding, the unit to name with it, or nothing where its place says enough.
std::vector<std::string> units_to_name(const Program& program,
                                       std::span<const std::pair<const SourcePlace*, Trace*>> findings);

/// The findings without their traces, and with `unit` set where that is needed.
template <typename Item, typename Found>
std::vector<Item> with_units(const Program& program, std::vector<Found> found) {
  std::vector<std::pair<const SourcePlace*, Trace*>> traces;
  for (Found& each : found) traces.emplace_back(&each.place, &each.trace);
  std::vector<std::string> units = units_to_name(program, traces);
  std::vector<Item> items;
  items.reserve(found.size());
  for (Found& each : found) {
    if (std::string& unit = units[items.size()]; !unit.empty()) each.unit = std::move(unit);
    items.push_back(std::move(static_cast<Item&>(each)));
  }
  return items;
}

/// Makes the parties of findings, and each short name once.
class Parties {
 public:
  explicit Parties(const Linker& linker) : linker_(linker) {}

  /// Completes a party that has only its name.
  Party of(Party party, EntityId id);
  PlacedParty of(const Linker::Target& target) {
    return {of({target.body->name}, target.id), target.body->place};
  }

 private:
  const Linker& linker_;
  std::unordered_map<std::string, std::string> short_names_;
};

/// Of the findings with one key, it keeps the one with the least `rank`, so that no result depends on timing.
template <typename Item>
class Gathering {
 public:
  /// Calls `make` for the finding only if it is the best so far.
  template <typename Make>
  void add(EntityId key, std::size_t unit, std::size_t rank, Make make) {
    const std::scoped_lock held(lock_);
    const auto [found, is_new] = by_key_.try_emplace(key);
    Entry& entry = found->second;
    entry.units.push_back(unit);
    if (!is_new && rank >= entry.rank) return;
    std::swap(entry.units.front(), entry.units.back());
    entry.rank = rank;
    entry.turn = added_++;
    entry.item = make();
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
    for (Entry* entry : entries) {
      entry->item.trace.units = std::move(entry->units);
      items.push_back(std::move(entry->item));
    }
    by_key_.clear();
    return items;
  }

 private:
  struct Entry {
    std::size_t rank = 0;
    std::size_t turn = 0;
    std::vector<std::uint32_t> units;
    Item item;
  };

  std::mutex lock_;
  std::unordered_map<EntityId, Entry> by_key_;
  std::size_t added_ = 0;
};

/// Findings that differed as their units knew them can be one after linking. Keeps the first unit's of those
/// with one key.
template <typename Item, typename KeyOf>
void merge_linked(std::vector<Item>& items, KeyOf key_of) {
  std::unordered_map<EntityId, std::size_t> kept;
  std::vector<bool> is_repeat(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    const auto [entry, is_new] = kept.try_emplace(key_of(items[index]), index);
    if (is_new) continue;
    std::size_t repeat = index;
    if (items[index].trace.units.front() < items[entry->second].trace.units.front())
      std::swap(repeat, entry->second);
    std::vector<std::uint32_t>& units = items[entry->second].trace.units;
    units.insert(units.end(), items[repeat].trace.units.begin(), items[repeat].trace.units.end());
    is_repeat[repeat] = true;
  }
  std::erase_if(items, [&](const Item& item) { return is_repeat[&item - items.data()]; });
}

}  // namespace optree

#include "query/gather.h"

#include <set>

#include "names/short_name.h"

namespace optree {
namespace {

/// Findings that would print alike, and the units that tell them apart.
struct Rivals {
  std::set<std::uint32_t> units;
  std::set<EntityId> files;
  std::unordered_map<std::string_view, std::uint32_t> by_source;
  bool needs_exports = false;

  /// A unit goes by its source, unless another of the rivals has that path too.
  void add_shown(const Program& program, std::uint32_t unit) {
    needs_exports |= by_source.try_emplace(program.source(unit), unit).first->second != unit;
  }
};

}  // namespace

// Two files can have one path, as `main.c` of two folders has. And two units can compile one header's line
// differently, so that only some of them have a finding.
std::vector<std::string> units_to_name(const Program& program,
                                       std::span<const std::pair<const SourcePlace*, Trace*>> findings) {
  std::vector<std::string> names(findings.size());
  if (program.size() == 1) return names;
  std::unordered_map<std::string_view, Rivals> by_path;
  std::unordered_map<EntityId, Rivals> by_subject;
  for (const auto& [place, trace] : findings) {
    if (place->line != 0) by_path[place->file].files.insert(trace->file);
    by_subject[trace->subject].units.insert(trace->units.begin(), trace->units.end());
  }
  std::vector<Rivals*> rivals;
  for (const auto& [place, trace] : findings) {
    Rivals& of_path = by_path[place->file];
    Rivals& of_subject = by_subject[trace->subject];
    const bool is_in_some =
        std::set(trace->units.begin(), trace->units.end()).size() < of_subject.units.size();
    rivals.push_back(of_path.files.size() > 1 ? &of_path : is_in_some ? &of_subject : nullptr);
    of_path.add_shown(program, trace->units.front());
    for (const std::uint32_t unit : is_in_some ? of_subject.units : std::set<std::uint32_t>())
      of_subject.add_shown(program, unit);
  }
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const std::uint32_t unit = findings[index].second->units.front();
    if (rivals[index] != nullptr)
      names[index] = rivals[index]->needs_exports ? program.path(unit) : program.source(unit);
  }
  return names;
}

Party Parties::of(Party party, EntityId id) {
  const auto [entry, is_new] = short_names_.try_emplace(party.name);
  if (is_new) entry->second = short_name(party.name, linker_);
  party.identity = id ? id.text() : "";
  party.id = id;
  party.short_name = entry->second;
  return party;
}

}  // namespace optree

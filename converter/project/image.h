// Which of a project's code is in one executable or library.
//
// Symbols say that, apart from two cases. A function that was inlined has no symbol, so all that is reached
// by direct calls counts too. And where units of different programs define one symbol, other signs pick the
// unit.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "project/linker.h"
#include "system/symbol_table.h"

namespace optree {

class Image {
 public:
  /// Throws Error if the file has no symbol table.
  explicit Image(const std::string& path);
  ~Image();

  /// Any number of threads may add at once.
  void add(UnitIdentity& unit);
  /// Gives the linker the units that may be in the image, and follows the calls.
  void finish(Linker& linker);

  bool has_unit(std::size_t index) const { return units_in_.contains(index); }
  bool has(Reference reference) const { return kept_.contains(reference.key()); }

 private:
  struct Candidate;
  struct Defined;

  const ElfSymbol* match(std::string_view name, bool is_external, const std::string& file) const;
  void add_definition(UnitIdentity& unit, Value global, Candidate& candidate) const;
  bool has_size_of_object(const Candidate& candidate, const Defined& defined) const;
  void exclude_rivals();
  void choose_weak();
  std::vector<EntityId> roots();
  void follow_calls(std::vector<EntityId> pending, const Linker& linker);

  std::string path_;
  std::unordered_multimap<std::string, ElfSymbol> symbols_;  ///< By name, without GCC's suffixes.
  std::unordered_set<std::string> files_;
  std::unordered_set<std::string> debug_sources_;
  std::unordered_set<EntityId> imported_;

  std::mutex lock_;
  std::vector<Candidate> candidates_;
  std::unordered_set<std::size_t> units_in_;
  std::unordered_set<EntityId> kept_;
};

}  // namespace optree

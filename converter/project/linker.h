// Resolves references as the linker does: an alias leads to its target, a strong definition beats a weak one,
// and a declaration finds its definition.
//
// An entity has its symbol's id. Only where a symbol has several definitions, as `main` has in a build of two
// programs, each has the id that holds its file too.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "project/identity.h"

namespace optree {

/// A function's code, a variable's storage, or a record's members.
struct DefinedEntity {
  EntityId symbol;  ///< Null if it has internal linkage, and for a record.
  std::string name;
  SourcePlace place;
  KnownFile file;
  EntityKind kind = EntityKind::function;
  std::size_t unit = 0;
};

/// What one unit gives the linker.
struct UnitSymbols {
  struct Definition {
    EntityId symbol;
    EntityId own;  ///< Null if all such definitions are merged, as those of a common variable are.
    Strength strength;
    DefinedEntity body;
  };

  /// `with_types` adds the complete records, so that an incomplete one finds its definition.
  UnitSymbols(UnitIdentity& unit, bool with_types);

  std::vector<Definition> definitions;
  std::vector<Reference> renamed;                         ///< Aliases, and names with another assembler name.
  std::vector<std::pair<EntityId, EntityId>> mangled;     ///< From a C++ definition's symbol to its id.
  std::vector<std::pair<EntityId, EntityId>> signatures;  ///< From a C++ function's name to its signature.
};

class Linker {
 public:
  struct Target {
    EntityId id;
    const DefinedEntity* body =
        nullptr;  ///< Null if no unit defines it, or if it is not one that units can share.
  };

  /// Any number of threads may add at once. Ask nothing before the last has.
  void add(UnitSymbols symbols);
  /// Says that code without an export has a strong definition.
  void add_outside(EntityId symbol);

  /// What a use of the reference reaches. Several are candidates, of which the exports cannot pick one.
  std::vector<Target> targets(Reference reference) const;
  /// The id of the one target, or else of the symbol.
  EntityId id_of(Reference reference) const;
  /// The id of the code that the unit has, also if another definition overrides it.
  EntityId id_of_own(Reference reference) const;
  /// Whether the unit's definition is a weak one that nothing leads to.
  bool is_overridden(Reference reference) const;
  /// Whether a user has written a C++ function with this qualified name and another signature.
  bool has_overloads(std::string_view qualified_name, std::string_view signature) const;
  /// The keys of all references that lead to those entities, if any has another name; otherwise empty.
  std::unordered_set<EntityId> other_names(const std::set<EntityId>& entities) const;

 private:
  struct Symbol {
    Strength strength = Strength::declared;
    std::set<EntityId> winners;
  };

  const Symbol* find(EntityId& symbol) const;
  Target target(EntityId own) const;

  std::mutex lock_;
  std::unordered_map<EntityId, Symbol> symbols_;
  std::unordered_map<EntityId, DefinedEntity> bodies_;        ///< By `own`; a merged one by its symbol.
  std::unordered_map<EntityId, std::set<EntityId>> aliases_;  ///< By `own`, the other symbols that it has.
  std::unordered_map<EntityId, EntityId> mangled_;
  std::unordered_map<EntityId, EntityId> signatures_;  ///< Null once a name has several.
  std::set<Reference> renamed_;
};

}  // namespace optree

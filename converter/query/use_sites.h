// The uses that one unit has, before linking.
#pragma once

#include <functional>
#include <optional>

#include "names/name_search.h"
#include "query/gather.h"

namespace optree {

struct UnlinkedUse : Traced<UseSite> {
  Reference from = {};
  Reference to = {};
  EntityId key = {};  ///< Equal for one use in all units, apart from `from` and `to`.
};

/// GCC spells `x += 1` as a read and a write with one location, and this makes them one finding.
class UnitUseSites {
 public:
  struct Used {
    Reference reference;
    EntityKind kind;
  };
  enum class Reading : std::uint8_t { tree, assembly, source };

  UnitUseSites(const Program& program, UnitIdentity& unit) : program_(program), unit_(unit) {}

  void add(const Location& location, Value owner, const Used& used, Accesses accesses,
           Reading reading = Reading::tree);
  /// For a use that is in a type's declaration, and in no function or variable.
  void add(const Location& location, Type owner, const Used& used);
  void hand_over(Gathering<UnlinkedUse>& all);

 private:
  void add(const Location& location, Reference from, const std::function<std::string()>& name,
           const Used& used, Accesses accesses, Reading reading);

  const Program& program_;
  UnitIdentity& unit_;
  std::unordered_map<EntityId, std::size_t> by_key_;
  std::vector<UnlinkedUse> sites_;
};

/// Finds the uses of the variables, fields and enumerators that fit the search. Returns the constant or
/// enumerator among them that the last part of the name means at file scope, if there is one.
std::optional<UnitUseSites::Used> add_value_uses(QueriedUnit& unit, NameSearch& search, UnitUseSites& sites);
/// Finds the declarations, casts and other code that name a type which fits the search.
void add_type_uses(QueriedUnit& unit, NameSearch& search, UnitUseSites& sites);

}  // namespace optree

// The calls of one unit, before linking.
#pragma once

#include <map>
#include <optional>

#include "names/name_search.h"
#include "query/gather.h"

namespace optree {

struct UnlinkedCall : Traced<CallSite> {
  Reference from = {};
  Reference to = {};
  EntityId key = {};        ///< Equal for one call in all units, apart from `from` and `to`.
  EntityId expansion = {};  ///< If the macro that was asked for made it: its place.
  EntityId slot = {};       ///< Of a virtual call.
  bool needs_body = false;  ///< A word of assembly, which counts only if some unit defines such a function.
};

struct CallSearch {
  std::optional<NameSearch> to;
  std::optional<NameSearch> from;
  bool is_graph = false;  ///< All calls are wanted, whatever `from` says, and all overriders.
  std::atomic<bool> has_macro = false;
  Gathering<UnlinkedCall> sites;
  /// A unit that calls through a base need not know the derived class, so all virtual calls are kept until
  /// this says, for each slot in each base, which of the candidates override it.
  std::unordered_map<EntityId, std::map<Reference, Party>> overriders;
  std::mutex lock;
};

void add_calls(const Program& program, UnitIdentity& unit, CallSearch& search);

/// The name of an `asm` outside functions, where a caller's would stand.
inline constexpr std::string_view top_level_asm = "(asm at file scope)";

}  // namespace optree

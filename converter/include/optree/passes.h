// Passes that simplify a sound module, and leave it sound and its behaviour the same. Each takes time in
// proportion to the module. docs/passes.md says what each one leaves alone.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "optree/module.h"

namespace optree {

/// One thing that a pass did. The texts are valid while the module lives.
struct Change {
  std::string_view action;   ///< Such as "erased local". A pass has only a few.
  std::string_view subject;  ///< A name or a kind; empty for an unnamed register.
  Location location;
};
using Changes = std::vector<Change>;

/// Computes integer operations on constants, where the result is defined.
Changes fold_constants(Module& module);
/// Replaces a load from a local whose address is not taken with the stored value, where that is certain.
Changes propagate(Module& module);
/// Decides branches, loops and switches on constants, and erases statements that nothing reaches.
Changes fold_branches(Module& module);
/// Moves integer computations out of the loops that do not change their operands.
Changes hoist_invariants(Module& module);
/// Erases the operations, locals, labels and internal globals that nothing observable depends on.
Changes erase_unused(Module& module);

struct Pass {
  std::string_view name;
  Changes (*run)(Module& module);
};

/// In the order in which each prepares the most for the next.
std::span<const Pass> all_passes();
/// The passes of a list such as "propagate,erase-unused", in which "all" stands for all_passes().
/// Throws Error for an unknown name.
std::vector<Pass> passes_named(std::string_view list);

}  // namespace optree

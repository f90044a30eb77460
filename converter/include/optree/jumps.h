// Which loop or switch a `break`, a `continue` or a `case` belongs to.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "optree/module.h"

namespace optree {

/// A side table for the operations below a root, as they were when it was made. Making it takes linear time.
///
/// A loop owns only the jumps in its repeated statement. As in GCC, one in its condition or step belongs to
/// the statement around the loop. No jump leaves a nested function.
class JumpTargets {
 public:
  JumpTargets() = default;
  /// `root` is a definition, or the module's root.
  explicit JumpTargets(Op root);

  /// | `op` | The result |
  /// |---|---|
  /// | `break_stmt` | The loop or `switch_stmt` that it leaves: the nearest, or the one that it names |
  /// | `continue_stmt` | The loop whose pass it ends, likewise. That may be an OpenMP loop. |
  /// | `exit_expr` | The nearest `loop_expr` |
  /// | `case_label_expr` | The nearest `switch_stmt` or `switch_expr` |
  ///
  /// Null for any other operation. A module that verifies has a target for each of these four.
  Op operator[](Op op) const;

 private:
  std::unordered_map<std::uint32_t, Op> targets_;
};

}  // namespace optree

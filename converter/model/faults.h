// Which operations a program can see fail: by a trap, a sanitizer's report or a floating-point flag. Such an
// operation must run in its turn even if nothing uses its value.
#pragma once

#include "optree/module.h"

namespace optree {

class Faults {
 public:
  Faults() = default;
  /// As the unit's options have it.
  explicit Faults(const Module& module);
  /// With the `optimize` attribute of a definition.
  Faults in(Op definition) const;

  /// Whether options such as `-ftrapv`, or the unit's reading of the floating-point flags, ask for more
  /// than GCC's defaults keep.
  bool are_checked() const { return are_checked_; }
  bool can_show_in(Op op) const;

 private:
  void apply(std::string_view option);

  bool are_checked_ = false;
  /// `-ftrapping-math`, which is GCC's default.
  bool floats_trap_ = true;
};

/// Whether a division cannot trap, whatever it divides.
bool has_safe_divisor(Op division);

}  // namespace optree

// What can be observed of an operation or declaration by itself, apart from the values that it gives.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/semantics.h"

namespace optree::passes {

class Effects {
 public:
  explicit Effects(const Module& module) : is_cxx_(module.is_cxx()), volatility_(module.types().size()) {}

  /// Whether it must run, wherever control reaches it. A store of which changed_local() tells need not.
  bool is_observable(Op op, const Arithmetic& arithmetic);
  /// The local that a store changes in whole or in part, if that is all that it does; otherwise null.
  Value changed_local(Op op) const;
  /// Whether something other than its uses in this module can reach a register.
  bool is_exposed(Value declaration);

 private:
  enum class Volatility : std::uint8_t { unknown, none, some };

  bool has_volatile_part(Type type);
  bool touches_volatile(Op op);
  bool is_exposed_global(Value global);

  bool is_cxx_;
  std::vector<Volatility> volatility_;  ///< By type.
};

}  // namespace optree::passes

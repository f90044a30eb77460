#pragma once

#include "project/program.h"

namespace optree {

/// Gives `job` each unit with those of its functions that `is_wanted`, apart from the versions that an
/// earlier unit has. Runs on all cores.
void for_each_version(Program& program, const std::function<bool(UnitIdentity&, Function)>& is_wanted,
                      const std::function<void(UnitIdentity&, std::span<const Function>)>& job);

}  // namespace optree

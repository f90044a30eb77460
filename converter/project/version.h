#pragma once

#include "project/identity.h"

namespace optree {

/// Equal where two units compiled one function to the same tree.
EntityId version_of(UnitIdentity& unit, Function function);

}  // namespace optree

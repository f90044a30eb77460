#pragma once

#include <vector>

#include "project/program.h"

namespace optree {

/// What Project::entities() promises.
std::vector<Entity> list_entities(Program& program);

}  // namespace optree

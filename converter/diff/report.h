#pragma once

#include <span>
#include <string>

#include "optree/diff.h"

namespace optree {

std::string as_text(std::span<const Difference> differences);
std::string as_json(std::span<const Difference> differences);

}  // namespace optree

#pragma once

#include <string>

namespace optree {

/// The page docs/kinds.md, made from the tables of kinds and keys.
std::string reference_page();

}  // namespace optree

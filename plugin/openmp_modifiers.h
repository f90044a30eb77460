#pragma once

#include "gcc.h"

namespace optree::plugin {

/// The words that say which kind of its clause this one is, such as "static" or "tofrom".
std::vector<std::string> clause_modifiers(tree clause);
/// A reduction clause's operator as the source has it; empty for other clauses.
std::string_view reduction_operator(tree clause);

}  // namespace optree::plugin

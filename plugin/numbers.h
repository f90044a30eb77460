// GCC's constants as exact text.
#pragma once

#include "gcc.h"

namespace optree::plugin {

/// An INTEGER_CST in decimal, whatever its width.
std::string decimal(tree integer);
/// A REAL_CST as docs/kinds.md describes `real_cst`.
std::string exact_real(tree real);
/// The bits of a FIXED_CST as a decimal integer.
std::string fixed_bits(tree fixed);
/// The value, if it is an INTEGER_CST that fits.
std::optional<std::int64_t> small_integer(tree value);

}  // namespace optree::plugin

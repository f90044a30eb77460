// Integers of any width, which an export holds as text. The plugin has GCC's own and must not use these.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string_view>

namespace optree {

/// Digits in `base`, perhaps after a minus sign; nothing for any other text.
std::optional<mpz_class> parse_wide(std::string_view text, int base = 10);

/// The lowest 128 bits, in two's complement.
__extension__ unsigned __int128 low_bits(const mpz_class& number);

}  // namespace optree

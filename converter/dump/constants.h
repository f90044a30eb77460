// The export's constants in the forms that GCC's dumps have.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "optree/module.h"

namespace optree::dump {

/// As the text dump writes it: decimal, hexadecimal beyond 64 bits, and a pointer with a final B.
std::string integer_text(std::string_view decimal, Type type);
/// Whether two integers, each decimal or with 0x, agree in their lowest `precision` bits.
bool same_bits(std::string_view left, std::string_view right, std::int64_t precision);

/// The most digits that the text dump gives a real.
inline constexpr std::size_t text_digits = 57;

/// A finite `real_cst` as in "1.5e+0", rounded to `digits`.
std::string real_text(std::string_view exact, std::size_t digits);
/// Whether `dumped` is that, as far as GCC's own conversion is exact.
bool same_real(std::string_view exact, std::string_view dumped, std::size_t digits);
/// The most digits that the raw dump has room for beside the sign and exponent of this value.
std::size_t raw_digits(std::string_view exact);

/// The bytes of a `string_cst` in the target's order.
std::string string_bytes(const Module& module, Op constant);
/// In quotes, with GCC's escapes and without a final NUL.
std::string string_text(std::string_view bytes);

}  // namespace optree::dump

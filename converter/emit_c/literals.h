// Exact constants as C tokens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "emit_c/syntax.h"

namespace optree::emit {

/// The bytes in quotes, with no terminator added or removed.
std::string string_literal(std::string_view bytes);
/// The literal that has the characters of a `string_cst`. With `fills_type`, it is as long as its type.
std::string string_literal(Op constant, bool fills_type, bool has_unsigned_wchar);

/// A decimal integer as a constant of the C type `type`, which is `int` or wider.
Code integer_literal(std::string_view decimal, std::string_view type);
/// The value of an `integer_cst`, wrapped into 64 signed bits; nothing for other values or wider types.
std::optional<std::int64_t> small_constant(Value value);

/// What the literals and built-in functions of a floating type end in, such as "f".
std::string_view real_suffix(Type type);
/// A `real_cst`. It is written in decimal only if `allows_decimal` and that is exact.
Code real_literal(Op constant, bool allows_decimal);

}  // namespace optree::emit

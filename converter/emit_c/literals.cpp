#include "emit_c/literals.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "code/wide.h"
#include "model/text.h"

namespace optree::emit {
namespace {

__extension__ using Wide = unsigned __int128;

Wide bits_of(std::string_view decimal) {
  if (!is_decimal_integer(decimal)) refuse(in_quotes(decimal) + " is not an integer");
  return low_bits(*parse_wide(decimal));
}

void append_character(std::string& text, std::uint32_t unit) {
  static constexpr std::string_view special = "\"\\\n\t\r";
  static constexpr std::string_view escapes = "\"\\ntr";
  const std::size_t found = unit < 0x80 ? special.find(static_cast<char>(unit)) : std::string_view::npos;
  if (found != std::string_view::npos) {
    (text += '\\') += escapes[found];
  } else if (unit == '?' && text.ends_with('?')) {
    text += "\\?";  // Or it might start a trigraph.
  } else if (unit >= ' ' && unit < 0x7f) {
    text += static_cast<char>(unit);
  } else if (unit <= 0xff) {
    text += fmt::format("\\{:03o}", unit);
  } else {
    text += fmt::format("\\x{:x}\" \"", unit);  // A hexadecimal escape has no end of its own.
  }
}

Code signed_code(bool is_negative, const Code& magnitude) {
  return is_negative ? prefix("-", magnitude) : magnitude;
}

/// The shortest decimal form that reads back as the same number; empty if there is none.
template <typename Real>
std::string shortest_decimal(std::string_view hexadecimal) {
  Real number = 0;
  const char* end = hexadecimal.data() + hexadecimal.size();
  const auto [stop, error] = std::from_chars(hexadecimal.data() + 2, end, number, std::chars_format::hex);
  if (error != std::errc() || stop != end) return {};
  const std::string text = fmt::format("{}", number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string string_literal(std::string_view bytes) {
  std::string text = "\"";
  for (const char byte : bytes) append_character(text, static_cast<unsigned char>(byte));
  return text + '"';
}

std::string string_literal(Op constant, bool fills_type, bool has_unsigned_wchar) {
  const Type element = constant.type().element();
  if (!element) refuse("its type is not an array");
  std::u32string units;
  for (const char byte : constant.attributes().text(Key::value)) units += static_cast<unsigned char>(byte);
  for (const Attribute unit : constant.attributes().items(Key::units))
    units += static_cast<char32_t>(unit.number());
  const auto length = static_cast<std::size_t>(constant.type().length().value_or(std::ssize(units)));
  if (fills_type || length < units.size()) units.resize(length);
  if (units.ends_with(U'\0')) units.pop_back();
  const bool is_wchar =
      element.is_signed() || (has_unsigned_wchar && element.stripped().name() == "unsigned int");
  std::string text = element.size() == 8 ? "\"" : element.size() == 16 ? "u\"" : is_wchar ? "L\"" : "U\"";
  for (const char32_t unit : units) append_character(text, unit);
  return text + '"';
}

Code integer_literal(std::string_view decimal, std::string_view type) {
  const Wide bits = bits_of(decimal);
  const bool is_unsigned = type.starts_with("unsigned");
  const bool is_negative = decimal.starts_with('-');
  const Wide magnitude = is_negative ? -bits : bits;
  if (type.ends_with(')')) {
    const std::string digits(decimal.substr(is_negative ? 1 : 0));
    return cast_to(type, signed_code(is_negative, {digits + (is_unsigned ? "uwb" : "wb")}));
  }
  if (type.ends_with("__int128")) {
    if (magnitude <= INT64_MAX) return cast_to(type, integer_literal(decimal, "long long"));
    const auto half = [](Wide part) { return fmt::format("{:#x}ULL", static_cast<std::uint64_t>(part)); };
    return cast_to(type,
                   {"(unsigned __int128)" + half(bits >> 64) + " << 64 | " + half(bits), Precedence::bit_or});
  }
  const std::string ending = std::string(is_unsigned ? "U" : "") + (type.ends_with("long long") ? "LL"
                                                                    : type.ends_with("long")    ? "L"
                                                                                                : "");
  const auto number = static_cast<std::uint64_t>(magnitude);
  // The least value has no literal, since its magnitude does not fit the type.
  if (is_negative && (number == 1ULL << 31 || number == 1ULL << 63))
    return {fmt::format("-{}{} - 1", number - 1, ending), Precedence::sum};
  const bool looks_like_bits = is_unsigned && number >= 0xffff && number % 1000 != 0;
  return signed_code(is_negative,
                     {(looks_like_bits ? fmt::format("{:#x}", number) : std::to_string(number)) + ending});
}

std::optional<std::int64_t> small_constant(Value value) {
  if (!value.producer().is(Kind::integer_cst) || value.type().size() > 64) return std::nullopt;
  return static_cast<std::int64_t>(bits_of(value.producer().attributes().text(Key::value)));
}

std::string_view real_suffix(Type type) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 17> suffixes = {
      {{"float", "f"},
       {"double", ""},
       {"long double", "l"},
       {"_Float16", "f16"},
       {"_Float32", "f32"},
       {"_Float64", "f64"},
       {"_Float128", "f128"},
       {"_Float32x", "f32x"},
       {"_Float64x", "f64x"},
       {"__float128", "f128"},
       {"__float80", "l"},
       {"__fp16", "f"},
       {"__bf16", "bf16"},
       {"_Decimal64x", "d64x"},
       {"_Decimal32", "d32"},
       {"_Decimal64", "d64"},
       {"_Decimal128", "d128"}}};
  for (const auto& [name, ending] : suffixes) {
    if (name == type.stripped().name()) return ending;
  }
  refuse("the floating type " + in_quotes(type.stripped().name()) + " is unknown");
}

namespace {

Code suffixed_literal(Op constant, bool allows_decimal) {
  std::string_view value = constant.attributes().text(Key::value);
  const bool is_negative = value.starts_with('-');
  value.remove_prefix(is_negative ? 1 : 0);
  std::string ending(real_suffix(constant.type()));
  // It has no built-in functions for these values, which are those of `float`.
  if (ending == "bf16" && !value.starts_with("0x")) {
    if (value != "inf" && value != "nan") refuse("a NaN of __bf16 has a payload");
    return cast_to("__bf16", signed_code(is_negative, value == "inf" ? Code{"__builtin_inff()"}
                                                                     : Code{"__builtin_nanf(\"\")"}));
  }
  if (value == "inf") return signed_code(is_negative, invoke("__builtin_inf" + ending, ""));
  if (value.starts_with("nan") || value.starts_with("snan")) {
    const std::size_t open = value.find('(');
    const std::string_view payload =
        open == std::string_view::npos ? "" : value.substr(open + 1, value.size() - open - 2);
    return signed_code(is_negative,
                       invoke((value.starts_with('s') ? "__builtin_nans" : "__builtin_nan") + ending,
                              string_literal(payload)));
  }
  std::string digits;
  if (ending.starts_with('d')) {
    ending = ending == "d32" ? "DF" : ending == "d64" ? "DD" : ending == "d64x" ? "D64x" : "DL";
    if (value.find_first_of(".eE") == std::string_view::npos) digits = std::string(value) + '.';
  } else if (allows_decimal && value.starts_with("0x") && ending.size() <= 1) {
    if (ending != "l")
      digits = ending.empty() ? shortest_decimal<double>(value) : shortest_decimal<float>(value);
  }
  return signed_code(is_negative,
                     {(digits.empty() ? std::string(value) : digits) + (ending == "l" ? "L" : ending)});
}

}  // namespace

Code real_literal(Op constant, bool allows_decimal) {
  const Code literal = suffixed_literal(constant, allows_decimal);
  // Arm's half type has no constants of its own, and `float` holds each of its values.
  return constant.type().stripped().name() == "__fp16" ? cast_to("__fp16", literal) : literal;
}

}  // namespace optree::emit

#include "dump/constants.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "code/wide.h"

namespace optree::dump {
namespace {

/// GCC converts with 192 bits, so the last of its 57 digits may be off. A 128-bit real needs only 36.
constexpr std::size_t trusted_digits = 45;
/// Beyond that of any format. It keeps a damaged export from asking for an endless expansion.
constexpr int greatest_exponent = 20000;

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// A dump writes an integer beyond 64 bits with 0x.
std::optional<mpz_class> dumped_integer(std::string_view text) {
  const bool is_negative = take(text, "-");
  const int base = take(text, "0x") ? 16 : 10;
  std::optional<mpz_class> number = parse_wide(text, base);
  if (number && is_negative) *number = -*number;
  return number;
}

/// The value d.ddd times ten to the `exponent`. Zero has no digits.
struct Decimal {
  bool is_negative = false;
  std::string digits;
  int exponent = 0;

  bool operator==(const Decimal&) const = default;

  /// Ties go to the even digit.
  Decimal rounded(std::size_t count) const {
    Decimal result{is_negative, digits.substr(0, count), exponent};
    const bool is_tie = digits.size() == count + 1 && digits[count] == '5';
    if (digits.size() > count && (is_tie ? digits[count - 1] % 2 != 0 : digits[count] >= '5')) {
      result.digits.erase(result.digits.find_last_not_of('9') + 1);
      if (result.digits.empty()) return {is_negative, "1", exponent + 1};
      ++result.digits.back();
    }
    result.digits.erase(result.digits.find_last_not_of('0') + 1);
    return result;
  }
};

/// Removes the exponent that follows one of `letters`, and returns it.
int take_exponent(std::string_view& text, std::string_view letters) {
  const std::size_t letter = std::min(text.find_first_of(letters), text.size());
  std::string_view digits = text.substr(std::min(letter + 1, text.size()));
  take(digits, "+");
  int exponent = 0;
  std::from_chars(digits.begin(), digits.end(), exponent);
  text = text.substr(0, letter);
  return std::clamp(exponent, -greatest_exponent, greatest_exponent);
}

int fraction_length(std::string_view text) {
  return text.find('.') == std::string_view::npos ? 0 : static_cast<int>(text.size() - text.find('.') - 1);
}

/// Of a decimal or hexadecimal constant, exactly. Nothing for any other text.
std::optional<Decimal> expand(std::string_view text) {
  Decimal result;
  result.is_negative = take(text, "-");
  const bool is_hexadecimal = take(text, "0x");
  const int exponent = take_exponent(text, is_hexadecimal ? "p" : "eE");
  std::string digits(text);
  std::erase(digits, '.');
  std::optional<mpz_class> number = parse_wide(digits, is_hexadecimal ? 16 : 10);
  if (!number) return std::nullopt;
  if (is_hexadecimal) {
    const int twos = exponent - 4 * fraction_length(text);
    // Halving is multiplying by five and moving the point.
    mpz_class factor;
    mpz_ui_pow_ui(factor.get_mpz_t(), twos > 0 ? 2 : 5, std::abs(twos));
    *number *= factor;
    result.exponent = std::min(twos, 0);
  } else {
    result.exponent = exponent - fraction_length(text);
  }
  if (*number != 0) result.digits = number->get_str();
  result.exponent = result.digits.empty() ? 0 : result.exponent + static_cast<int>(result.digits.size()) - 1;
  result.digits.erase(result.digits.find_last_not_of('0') + 1);
  return result;
}

}  // namespace

std::string integer_text(std::string_view decimal, Type type) {
  const std::optional<mpz_class> number = parse_wide(decimal);
  if (!number) return std::string(decimal);
  if (type && type.is(TypeKind::pointer_type))
    return fmt::format("{}B", static_cast<std::int64_t>(low_bits(*number)));
  if (*number >= INT64_MIN && *number <= UINT64_MAX) return std::string(decimal);
  return (*number < 0 ? "-0x" : "0x") + mpz_class(abs(*number)).get_str(16);
}

bool same_bits(std::string_view left, std::string_view right, std::int64_t precision) {
  constexpr std::int64_t widest = 1 << 16;
  if (left == right) return true;
  const std::optional<mpz_class> first = dumped_integer(left);
  const std::optional<mpz_class> second = dumped_integer(right);
  return precision > 0 && precision <= widest && first && second &&
         mpz_congruent_2exp_p(first->get_mpz_t(), second->get_mpz_t(), precision) != 0;
}

std::string real_text(std::string_view exact, std::size_t digits) {
  const std::optional<Decimal> whole = expand(exact);
  if (!whole) return std::string(exact);
  const Decimal value = whole->rounded(digits);
  const std::string_view sign = value.is_negative ? "-" : "";
  if (value.digits.empty()) return fmt::format("{}0.0", sign);
  if (exact.find('x') == std::string_view::npos) return std::string(exact);
  return fmt::format("{}{}.{}e{:+}", sign, value.digits[0],
                     value.digits.size() > 1 ? value.digits.substr(1) : "0", value.exponent);
}

bool same_real(std::string_view exact, std::string_view dumped, std::size_t digits) {
  const bool is_number =
      !dumped.empty() && dumped.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
  if (!is_number) return false;
  if (exact == dumped) return true;
  const std::optional<Decimal> ours = expand(exact);
  const std::optional<Decimal> theirs = expand(dumped);
  return ours && theirs && ours->rounded(digits).rounded(trusted_digits) == theirs->rounded(trusted_digits);
}

std::size_t raw_digits(std::string_view exact) {
  constexpr std::size_t buffer = 32;
  constexpr std::size_t punctuation = 5;  // The sign, the point, "e+" and the terminator.
  // GCC reserves one digit more than its estimate of the exponent has.
  constexpr double digits_in_a_bit = 0.30102999566398119521;
  const int estimate = std::abs(static_cast<int>((take_exponent(exact, "p") + 1) * digits_in_a_bit));
  return buffer - punctuation - 1 - (estimate == 0 ? 0 : std::to_string(estimate).size());
}

std::string string_bytes(const Module& module, Op constant) {
  std::string bytes(constant.attributes().text(Key::value));
  const Type element = constant.type().element();
  const std::int64_t width = element ? std::min<std::int64_t>(element.size().value_or(8) / 8, 8) : 1;
  const bool is_big_endian = module.unit()[Key::target].record().text(Key::byte_order) == "big";
  for (const Attribute unit : constant.attributes().items(Key::units)) {
    for (std::int64_t byte = 0; byte < width; ++byte)
      bytes += static_cast<char>(unit.number() >> 8 * (is_big_endian ? width - 1 - byte : byte));
  }
  return bytes;
}

std::string string_text(std::string_view bytes) {
  constexpr std::string_view special = "\b\f\n\r\t\v\\\"'";
  constexpr std::string_view letters = "bfnrtv\\\"'";
  if (bytes.ends_with('\0')) bytes.remove_suffix(1);
  std::string text = "\"";
  for (const char byte : bytes) {
    if (const std::size_t found = special.find(byte); found != std::string_view::npos) {
      (text += '\\') += letters[found];
    } else if (byte < ' ' || byte > '~') {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    } else {
      text += byte;
    }
  }
  return text + '"';
}

}  // namespace optree::dump

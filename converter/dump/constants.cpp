#include "dump/constants.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <vector>

namespace optree::dump {
namespace {

/// GCC converts with 192 bits, so the last of its 57 digits may be off. A 128-bit real needs only 36.
constexpr std::size_t trusted_digits = 45;
/// Beyond that of any format. It keeps a damaged export from asking for an endless expansion.
constexpr int greatest_exponent = 20000;

/// A natural number in any base, lowest limb first.
class Natural {
 public:
  explicit Natural(std::uint64_t base) : base_(base) {}

  void multiply_add(std::uint32_t factor, std::uint64_t carry) {
    for (std::uint32_t& limb : limbs) {
      carry += std::uint64_t{limb} * factor;
      limb = carry % base_;
      carry /= base_;
    }
    for (; carry != 0; carry /= base_) limbs.push_back(carry % base_);
  }

  void append(std::string_view digits, unsigned radix) {
    for (const char digit : digits) {
      if (digit != '.') multiply_add(radix, digit <= '9' ? digit - '0' : (digit | ' ') - 'a' + 10);
    }
  }

  std::string text(fmt::format_string<std::uint32_t&> limb_format) const {
    std::string digits;
    for (auto limb = limbs.rbegin(); limb != limbs.rend(); ++limb) {
      std::uint32_t value = *limb;
      digits += fmt::format(limb_format, value);
    }
    return digits.erase(0, digits.find_first_not_of('0'));
  }

  std::vector<std::uint32_t> limbs;

 private:
  std::uint64_t base_;
};

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

Natural magnitude(std::string_view text) {
  Natural number(std::uint64_t{1} << 32);
  take(text, "-");
  const unsigned radix = take(text, "0x") ? 16 : 10;
  number.append(text, radix);
  return number;
}

std::vector<std::uint32_t> twos_complement(std::string_view text, std::int64_t precision) {
  Natural number = magnitude(text);
  const std::size_t count = (precision + 31) / 32;
  number.limbs.resize(count);
  if (text.starts_with('-')) {
    for (std::uint32_t& limb : number.limbs) limb = ~limb;
    number.multiply_add(1, 1);
    number.limbs.resize(count);
  }
  if (precision % 32 != 0) number.limbs.back() &= (1U << precision % 32) - 1;
  return number.limbs;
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

/// Of a decimal or hexadecimal constant, exactly.
Decimal expand(std::string_view text) {
  Decimal result;
  result.is_negative = take(text, "-");
  Natural number(1000000000);
  if (take(text, "0x")) {
    const int exponent = take_exponent(text, "p");
    const int twos = exponent - 4 * fraction_length(text);
    number.append(text, 16);
    // Halving is multiplying by five and moving the point.
    for (int left = std::abs(twos); left > 0; left -= 13) {
      std::uint32_t factor = 1;
      for (int step = 0; step < std::min(left, 13); ++step) factor *= twos > 0 ? 2 : 5;
      number.multiply_add(factor, 0);
    }
    result.exponent = std::min(twos, 0);
  } else {
    result.exponent = take_exponent(text, "eE");
    result.exponent -= fraction_length(text);
    number.append(text, 10);
  }
  result.digits = number.text("{:09}");
  result.exponent = result.digits.empty() ? 0 : result.exponent + static_cast<int>(result.digits.size()) - 1;
  result.digits.erase(result.digits.find_last_not_of('0') + 1);
  return result;
}

}  // namespace

std::string integer_text(std::string_view decimal, Type type) {
  const bool is_negative = decimal.starts_with('-');
  if (type && type.is(TypeKind::pointer_type)) {
    const std::vector<std::uint32_t> bits = twos_complement(decimal, 64);
    return fmt::format("{}B", static_cast<std::int64_t>(std::uint64_t{bits[1]} << 32 | bits[0]));
  }
  std::int64_t as_signed = 0;
  std::uint64_t as_unsigned = 0;
  const auto parsed = is_negative ? std::from_chars(decimal.begin(), decimal.end(), as_signed)
                                  : std::from_chars(decimal.begin(), decimal.end(), as_unsigned);
  if (parsed.ec == std::errc()) return std::string(decimal);
  return (is_negative ? "-0x" : "0x") + magnitude(decimal).text("{:08x}");
}

bool same_bits(std::string_view left, std::string_view right, std::int64_t precision) {
  constexpr std::int64_t widest = 1 << 16;
  if (left == right) return true;
  return precision > 0 && precision <= widest && !left.empty() && !right.empty() &&
         twos_complement(left, precision) == twos_complement(right, precision);
}

std::string real_text(std::string_view exact, std::size_t digits) {
  const Decimal value = expand(exact).rounded(digits);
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
  return expand(exact).rounded(digits).rounded(trusted_digits) == expand(dumped).rounded(trusted_digits);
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

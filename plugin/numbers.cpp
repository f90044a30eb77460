#include "numbers.h"

namespace optree::plugin {
namespace {

std::string decimal(widest_int value) {
  const bool is_negative = wi::neg_p(value);
  if (is_negative) value = -value;
  std::string digits;
  do {
    widest_int digit;
    value = wi::divmod_trunc(value, 10, UNSIGNED, &digit);
    digits += static_cast<char>('0' + digit.to_uhwi());
  } while (value != 0);
  if (is_negative) digits += '-';
  return {digits.rbegin(), digits.rend()};
}

/// Bit `position` of the significand, counted from its top.
unsigned significand_bit(const real_value& value, int position) {
  const int from_bottom = SIGNIFICAND_BITS - 1 - position;
  return from_bottom < 0
             ? 0
             : value.sig[from_bottom / HOST_BITS_PER_LONG] >> (from_bottom % HOST_BITS_PER_LONG) & 1;
}

/// The bits from `first` to before `end`, with zeros in front to fill a digit.
std::string hex_digits(const real_value& value, int first, int end) {
  std::string digits;
  unsigned digit = 0;
  for (int position = first; position < end; ++position) {
    digit = digit << 1 | significand_bit(value, position);
    if ((end - 1 - position) % 4 == 0) digits += "0123456789abcdef"[std::exchange(digit, 0)];
  }
  return digits;
}

std::string not_a_number(const real_value& value, tree type) {
  std::string text = value.signalling ? "snan" : "nan";
  if (value.canonical || value.decimal) return text;
  // The payload follows the implicit bit and the quiet bit.
  std::string payload = hex_digits(value, 2, REAL_MODE_FORMAT(TYPE_MODE_RAW(type))->pnan);
  payload.erase(0, payload.find_first_not_of('0'));
  return payload.empty() ? text : text + "(0x" + payload + ')';
}

}  // namespace

std::string decimal(tree integer) {
  return tree_fits_shwi_p(integer) ? std::to_string(tree_to_shwi(integer)) : decimal(wi::to_widest(integer));
}

std::string exact_real(tree real) {
  const real_value& value = TREE_REAL_CST(real);
  const std::string sign = value.sign ? "-" : "";
  if (value.cl == rvc_inf) return sign + "inf";
  if (value.cl == rvc_nan) return sign + not_a_number(value, TREE_TYPE(real));
  if (value.cl == rvc_zero) return sign + (DECIMAL_FLOAT_TYPE_P(TREE_TYPE(real)) ? "0" : "0x0p+0");
  if (value.decimal) {
    std::array<char, 128> text{};
    real_to_decimal(text.data(), &value, text.size(), 0, 0);
    return text.data();
  }
  std::string fraction = '.' + hex_digits(value, 1, SIGNIFICAND_BITS + 1);
  fraction.erase(fraction.find_last_not_of("0.") + 1);
  const int exponent = REAL_EXP(&value) - 1;
  return sign + "0x1" + fraction + (exponent < 0 ? "p" : "p+") + std::to_string(exponent);
}

std::string fixed_bits(tree fixed) {
  const double_int bits = TREE_FIXED_CST(fixed).data;
  return decimal(widest_int::from(bits, TYPE_SIGN(TREE_TYPE(fixed))));
}

std::optional<std::int64_t> small_integer(tree value) {
  if (value == NULL_TREE || !tree_fits_shwi_p(value)) return std::nullopt;
  return tree_to_shwi(value);
}

}  // namespace optree::plugin

#include "code/wide.h"

#include <string>

namespace optree {

std::optional<mpz_class> parse_wide(std::string_view text, int base) {
  mpz_class number;
  if (number.set_str(std::string(text), base) != 0) return std::nullopt;
  return number;
}

__extension__ unsigned __int128 low_bits(const mpz_class& number) {
  __extension__ unsigned __int128 magnitude = 0;
  for (int limb = 128 / GMP_NUMB_BITS; limb-- > 0;)
    magnitude = magnitude << GMP_NUMB_BITS | mpz_getlimbn(number.get_mpz_t(), limb);
  return number < 0 ? -magnitude : magnitude;
}

}  // namespace optree

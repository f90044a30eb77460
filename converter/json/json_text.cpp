#include "json/json_text.h"

#include <algorithm>

#include "model/text.h"

namespace optree {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

bool is_plain(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return (byte >= 0x20) & (byte < 0x7f) & (byte != '"') & (byte != '\\');
}

}  // namespace

void JsonText::grow(std::size_t size) {
  const std::size_t used = view().size();
  const std::size_t capacity = 2 * used + size;
  std::unique_ptr<char[]> larger(new char[capacity]);
  std::memcpy(larger.get(), data_.get(), used);
  data_ = std::move(larger);
  end_ = data_.get() + used;
  limit_ = data_.get() + capacity;
}

JsonText& JsonText::text(std::string_view bytes) {
  if (bytes.empty()) return *this << "\"\"";
  // Without an early exit, this loop is vectorized.
  unsigned char special = 0;
  for (const char byte : bytes) special |= !is_plain(byte);
  if (special == 0) return *this << '"' << bytes << '"';

  const auto hex = [&](unsigned char byte) { *this << hex_digits[byte >> 4] << hex_digits[byte & 15]; };
  if (!is_utf8(bytes)) {
    *this << "{\"hex\":\"";
    std::for_each(bytes.begin(), bytes.end(), hex);
    return *this << "\"}";
  }
  *this << '"';
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    // The controls U+0080 to U+009F, which some terminals obey, are escaped as their second byte.
    const bool is_control = bytes[at] == '\xc2' && static_cast<unsigned char>(bytes[at + 1]) < 0xa0;
    const char byte = bytes[is_control ? ++at : at];
    if (is_plain(byte) || (!is_control && static_cast<unsigned char>(byte) >= 0x80)) {
      *this << byte;
    } else if (byte == '"' || byte == '\\') {
      *this << '\\' << byte;
    } else if (byte == '\n' || byte == '\t') {
      *this << (byte == '\n' ? "\\n" : "\\t");
    } else {
      *this << "\\u00";
      hex(byte);
    }
  }
  return *this << '"';
}

}  // namespace optree

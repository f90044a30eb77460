#include "model/text.h"

#include <algorithm>

namespace optree {
namespace {

void append_escape(std::string& out, unsigned char byte) {
  static constexpr std::string_view digits = "0123456789abcdef";
  switch (byte) {
    case '\n': out += "\\n"; break;
    case '\t': out += "\\t"; break;
    case '\r': out += "\\r"; break;
    default: out += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
  }
}

/// C0 and C1 controls, and the marks that reorder text on screen.
bool is_control(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  if (character.size() == 1) return first < 0x20 || first == 0x7f;
  return character < "\u00a0" || (character >= "\xe2\x80\xaa" && character <= "\xe2\x80\xae") ||  // NOLINT
         (character >= "\xe2\x81\xa6" && character <= "\xe2\x81\xa9");                            // NOLINT
}

void append_printable(std::string& out, std::string_view text, bool in_quotes) {
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
    if (length == 0 || is_control(character)) {
      for (const char byte : character) append_escape(out, byte);
    } else {
      if (in_quotes && (text[0] == '"' || text[0] == '\\')) out += '\\';
      out += character;
    }
    text.remove_prefix(character.size());
  }
}

}  // namespace

std::size_t utf8_length(std::string_view text) {
  const auto byte = [&](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
  };
  const int first = byte(0);
  if (first < 0x80) return text.empty() ? 0 : 1;
  if (first < 0xc2 || first > 0xf4) return 0;
  const std::size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  // These bounds exclude overlong forms, surrogates and code points past U+10FFFF.
  const int least = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
  const int most = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
  if (byte(1) < least || byte(1) > most) return 0;
  for (std::size_t at = 2; at < length; ++at) {
    if ((byte(at) & 0xc0) != 0x80) return 0;
  }
  return length;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

bool is_decimal_integer(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

std::string printable(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  std::string out;
  append_printable(out, text, false);
  return out;
}

std::string in_quotes(std::string_view text) {
  std::string out = "\"";
  append_printable(out, text, true);
  return out + '"';
}

}  // namespace optree

#include "emit_c/names.h"

#include <algorithm>

#include "emit_c/syntax.h"
#include "model/text.h"

namespace optree::emit {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
  return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         letter == '_' || letter == '$';
}

/// Keywords and predefined macros. The source may have been in a dialect that lacks some of them.
bool is_reserved(std::string_view name) {
  static const std::unordered_set<std::string_view> words = {
      "asm",           "auto",         "break",
      "case",          "char",         "const",
      "continue",      "default",      "do",
      "double",        "else",         "enum",
      "extern",        "float",        "for",
      "goto",          "if",           "inline",
      "int",           "long",         "register",
      "restrict",      "return",       "short",
      "signed",        "sizeof",       "static",
      "struct",        "switch",       "typedef",
      "typeof",        "union",        "unsigned",
      "void",          "volatile",     "while",
      "alignas",       "alignof",      "bool",
      "constexpr",     "false",        "nullptr",
      "static_assert", "thread_local", "true",
      "typeof_unqual", "linux",        "unix",
      "i386",          "__FUNCTION__", "__PRETTY_FUNCTION__"};
  return words.contains(name);
}

}  // namespace

std::string identifier(std::string_view name) {
  const bool keeps_other_scripts = is_utf8(name);
  std::string result(name.empty() || is_digit(name.front()) ? "_" : "");
  for (const char letter : name) {
    const bool is_ascii = static_cast<unsigned char>(letter) < 0x80;
    result += is_word_letter(letter) || (!is_ascii && keeps_other_scripts) ? letter : '_';
  }
  if (result == "__func__") return "function_name";
  return is_reserved(result) ? result + '_' : result;
}

std::string checked_word(std::string_view text) {
  if (text.empty() || (identifier(text) != text && !is_reserved(text)))
    refuse(in_quotes(text) + " is not a word");
  return std::string(text);
}

std::string Names::claim(std::string_view wanted) {
  const std::string base = identifier(wanted);
  std::string name = base;
  while (!taken_.insert(name).second) name = base + '_' + std::to_string(++variants_[base] + 1);
  return name;
}

std::string Names::claim_local(std::string_view wanted) {
  return locals_.emplace_back(identifier(wanted), claim(wanted)).second;
}

Names::Scope::~Scope() {
  for (; names_.locals_.size() > outer_; names_.locals_.pop_back()) {
    const auto& [wanted, given] = names_.locals_.back();
    names_.taken_.erase(given);
    if (wanted != given) --names_.variants_.find(wanted)->second;
  }
}

}  // namespace optree::emit

#include "code/cxx_tokens.h"

#include <algorithm>

namespace optree {
namespace {

/// The length of what follows the word `operator` as part of the name. A conversion's type is not.
std::size_t operator_length(std::string_view text) {
  for (const std::string_view symbol :
       {" new []", " delete []", " new", " delete", " co_await", "()", "[]", "<=>", "<<=", ">>=", "->*",
        "<<",      ">>",         "<=",   ">=",      "==",        "!=", "&&", "||",  "++",  "--",  "->",
        "+=",      "-=",         "*=",   "/=",      "%=",        "&=", "|=", "^=",  "\"\""}) {
    const bool ends_word = text.size() <= symbol.size() || !is_word_character(text[symbol.size()]);
    if (text.starts_with(symbol) && (ends_word || !is_word_character(symbol.back()))) return symbol.size();
  }
  return !text.empty() && std::string_view("+-*/%^&|~!=<>,").find(text[0]) != std::string_view::npos ? 1 : 0;
}

}  // namespace

std::size_t token_length(std::string_view text) {
  if (text.starts_with("::") || text.starts_with("->")) return 2;
  if (text[0] == '\'') return std::min(text.find('\'', text.starts_with("'\\") ? 3 : 2), text.size() - 1) + 1;
  std::size_t length = 0;
  while (length < text.size() && is_word_character(text[length])) ++length;
  if (text.substr(0, length) != "operator") return std::max<std::size_t>(length, 1);
  length += operator_length(text.substr(length));
  // The suffix of a literal operator.
  while (text.starts_with("operator\"\"") && length < text.size() && is_word_character(text[length]))
    ++length;
  return length;
}

Tokens tokens_of(std::string_view text) {
  Tokens tokens;
  while (!text.empty()) {
    const std::size_t length = token_length(text);
    if (text[0] != ' ') tokens.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return tokens;
}

Tokens with_uniform_types(Tokens tokens) {
  std::ranges::replace(tokens, std::string_view("__complex__"), std::string_view("_Complex"));
  const auto is_specifier = [](std::string_view word) {
    return word == "long" || word == "short" || word == "unsigned" || word == "int" || word == "__int128";
  };
  for (auto run = tokens.begin(); (run = std::find_if(run, tokens.end(), is_specifier)) != tokens.end();) {
    const auto end = std::find_if_not(run, tokens.end(), is_specifier);
    std::sort(run, end);
    if (end - run > 1) std::replace(run, end, std::string_view("int"), std::string_view());
    run = end;
  }
  std::erase(tokens, std::string_view());
  return tokens;
}

bool is_operator(std::string_view token) {
  constexpr std::string_view word = "operator";
  return token.starts_with(word) && (token.size() == word.size() || !is_word_character(token[word.size()]));
}

bool is_function_qualifier(std::string_view token) {
  return token == "const" || token == "volatile" || token == "mutable" || token == "noexcept" ||
         token == "transaction_safe";
}

std::vector<std::string_view> split_name(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  Depth depth;
  for (const std::string_view token : tokens_of(text)) {
    const std::size_t at = token.data() - text.data();
    if (at == start && is_operator(token)) break;
    depth.pass(token);
    if (!depth.is_outside() || token != separator) continue;
    parts.push_back(text.substr(start, at - start));
    start = at + token.size();
  }
  parts.push_back(text.substr(start));
  return parts;
}

std::string plain_name(std::string_view name) {
  std::string plain;
  Depth depth;
  bool follows_parameters = false;
  for (const std::string_view token : tokens_of(name)) {
    const bool was_outside = depth.is_outside();
    depth.pass(token);
    follows_parameters =
        token == ")" || (follows_parameters && (is_function_qualifier(token) || token == "&"));
    if (!was_outside || !depth.is_outside() || follows_parameters) continue;
    if (token == "::" && (plain.empty() || plain.ends_with("::"))) continue;
    if (!plain.empty() && token.data()[-1] == ' ') plain += ' ';
    plain += token;
  }
  return plain;
}

}  // namespace optree

// The tokens of a C++ name or type, as GCC, an export or a user spells it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace optree {

/// Each points into the text that it came from.
using Tokens = std::vector<std::string_view>;

inline bool is_word_character(char letter) {
  return (letter >= '0' && letter <= '9') || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z') ||
         letter == '_' || letter == '$' || static_cast<unsigned char>(letter) >= 0x80;
}

/// The length of the token that `text` starts with. `operator<<` is one token, and so is a space.
std::size_t token_length(std::string_view text);
/// Without the spaces.
Tokens tokens_of(std::string_view text);
/// Whether it is `operator`, alone as before a conversion's type, or with its sign.
bool is_operator(std::string_view token);
/// Whether it may follow a function's parameters.
bool is_function_qualifier(std::string_view token);
/// Equal for `unsigned long` and `long unsigned int`.
Tokens with_uniform_types(Tokens tokens);

/// Follows brackets. Inside round ones, < and > may be operators.
class Depth {
 public:
  void pass(std::string_view token) {
    if (token.size() != 1) return;
    if (token == "(" || token == "[" || token == "{") ++round_;
    if (token == ")" || token == "]" || token == "}") --round_;
    if (round_ == 0) angle_ += (token == "<") - (token == ">");
  }
  bool is_outside() const { return round_ <= 0 && angle_ <= 0; }

 private:
  int round_ = 0;
  int angle_ = 0;
};

/// The parts between the separators that stand outside brackets, up to the name of an operator.
std::vector<std::string_view> split_name(std::string_view text, std::string_view separator);
/// Without template arguments, parameter lists and unnamed scopes: `std::vector::push_back`.
std::string plain_name(std::string_view name);

}  // namespace optree

#include "query/source_words.h"

#include <algorithm>
#include <utility>

#include "code/cxx_tokens.h"
#include "model/words.h"

namespace optree {
namespace {

/// Whether it is a word, but none that an expression or its parenthesis can follow.
bool is_name(std::string_view token) {
  return !token.empty() && is_word_character(token[0]) &&
         !is_one_of(token, {"return", "case", "else", "do", "if", "while", "for", "switch", "sizeof", "asm",
                            "__asm__", "volatile", "__volatile__"});
}

/// Gives the tokens of C or C++ without comments. The end of a directive is the token "\n".
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0)) {}

  /// Empty at the end.
  std::string_view next() {
    while (at_ < text_.size()) {
      const std::string_view rest = text_.substr(at_);
      point_ = {line_, static_cast<std::uint32_t>(at_ - line_start_ + 1)};
      const std::string_view token = rest.substr(0, length_of(rest));
      advance(token);
      if (token[0] == '\n' || token[0] == '\r') {
        if (std::exchange(is_in_directive_, false)) return "\n";
      } else if (!is_blank(token)) {
        is_in_directive_ |= token == "#";
        return token;
      }
    }
    return {};
  }
  Point point() const { return point_; }

 private:
  static bool is_blank(std::string_view token) {
    return token.starts_with("/*") || token.starts_with("//") ||
           std::string_view(" \t\f\v\\").find(token[0]) != std::string_view::npos;
  }

  static std::size_t up_to(std::string_view rest, std::string_view end, std::size_t from) {
    return std::min(rest.find(end, from), rest.size() - std::min(rest.size(), end.size())) + end.size();
  }

  static std::size_t length_of_line_comment(std::string_view rest) {
    std::size_t end = rest.find_first_of("\r\n");
    while (end != std::string_view::npos && rest[end - 1] == '\\')
      end = rest.find_first_of("\r\n", end + (rest.substr(end).starts_with("\r\n") ? 2 : 1));
    return std::min(end, rest.size());
  }

  static std::size_t length_of(std::string_view rest) {
    if (rest.starts_with("/*")) return up_to(rest, "*/", 2);
    if (rest.starts_with("//")) return length_of_line_comment(rest);
    for (const std::string_view pair : {"\\\r\n", "\\\n", "\r\n", "->", "::"}) {
      if (rest.starts_with(pair)) return pair.size();
    }
    std::size_t length = 1;
    if (rest[0] == '"' || rest[0] == '\'') {
      while (length < rest.size() && rest[length] != rest[0] && rest[length] != '\n')
        length += rest[length] == '\\' ? 2 : 1;
      return length < rest.size() && rest[length] == rest[0] ? length + 1 : length;
    }
    // A number may hold the digit separator.
    const bool is_number = rest[0] >= '0' && rest[0] <= '9';
    while (is_word_character(rest[0]) && length < rest.size() &&
           (is_word_character(rest[length]) || (is_number && rest[length] == '\'')))
      ++length;
    if (!is_one_of(rest.substr(0, length), {"R", "LR", "uR", "UR", "u8R"}) ||
        !rest.substr(length).starts_with('"'))
      return length;
    const std::string_view mark =
        rest.substr(length + 1, std::min<std::size_t>(rest.find('(', length) - length - 1, 16));
    return up_to(rest, std::string(")").append(mark) + '"', length);
  }

  void advance(std::string_view token) {
    for (std::size_t index = 0; index < token.size(); ++index) {
      if (token[index] != '\n' && (token[index] != '\r' || token.substr(index).starts_with("\r\n"))) continue;
      ++line_;
      line_start_ = at_ + index + 1;
    }
    at_ += token.size();
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  std::uint32_t line_ = 1;
  Point point_;
  bool is_in_directive_ = false;
};

class Scanner {
 public:
  Scanner(std::string_view word, std::string_view text) : word_(word), lexer_(text) {}

  std::vector<Occurrence> run() {
    for (std::string_view token = lexer_.next(); !token.empty(); token = lexer_.next())
      token == "#" ? directive() : code(token);
    return std::move(found_);
  }

 private:
  /// What the tokens before say of the next, within code or within one macro's definition.
  struct Recent {
    std::string_view previous;
    std::string_view earlier;
    std::vector<std::string_view> callees;  ///< For each open parenthesis; empty if it is no call's.
    std::size_t depth = 0;                  ///< Of round and square brackets.
    std::size_t unevaluated_depth =
        0;  ///< One more than the depth at which such an operand began; otherwise 0.

    void pass(std::string_view token) {
      if (token == "(")
        callees.push_back(is_name(previous) && !is_one_of(earlier, {".", "->"}) ? previous : "");
      if (token == ")" && !callees.empty()) callees.pop_back();
      if (token == "(" || token == "[") ++depth;
      if ((token == ")" || token == "]") && depth > 0) --depth;
      const bool continues = is_word_character(token[0]) || is_one_of(token, {".", "->", "::", "]"}) ||
                             (token == "*" && previous.starts_with("sizeof"));
      if (depth < unevaluated_depth && !continues) unevaluated_depth = 0;
      const bool starts =
          is_one_of(token, {"sizeof", "typeof", "__typeof__", "__typeof", "decltype", "alignof", "_Alignof",
                            "__alignof__", "offsetof", "__builtin_offsetof"});
      if (starts && unevaluated_depth == 0) unevaluated_depth = depth + 1;
      earlier = std::exchange(previous, token);
    }
  };

  void note(const Recent& recent, std::string_view macro) {
    found_.push_back(
        {lexer_.point(), declaration_, std::string(macro), is_one_of(recent.previous, {".", "->"}),
         recent.previous == ",", is_one_of(recent.previous, {"struct", "union", "enum", "class", "goto"}),
         recent.unevaluated_depth != 0,
         is_name(recent.previous) ||
             (recent.previous == "[" && is_one_of(recent.earlier, {":", ","}) && recent.depth > 1),
         is_conditional_});
    for (const std::string_view callee : recent.callees) {
      if (!callee.empty()) found_.back().callees.emplace_back(callee);
    }
  }

  void directive() {
    std::string_view token = lexer_.next();
    is_conditional_ |= token.starts_with("if") || token.starts_with("el") || token == "endif";
    const std::string_view macro = token == "define" ? token = lexer_.next() : "";
    // A parameter's list follows the name without a space.
    bool is_in_parameters = !macro.empty() && macro != "\n" && macro.data()[macro.size()] == '(';
    bool is_hidden = macro.empty();
    for (Recent recent; token != "\n" && !token.empty() && !(token = lexer_.next()).empty();
         recent.pass(token)) {
      is_hidden |= is_in_parameters && token == word_;
      is_in_parameters &= token != ")";
      if (token == word_ && !is_hidden) note(recent, macro);
    }
  }

  void code(std::string_view token) {
    if (declaration_.line == 0) {
      declaration_ = lexer_.point();
      is_conditional_ = is_initializer_ = opens_scope_ = false;
    }
    if (std::exchange(was_noted_, false)) found_.back().is_called = token == "(";
    // An enumerator is declared after its enum's brace or a comma. C keeps no place for it.
    const bool is_declared = enum_depth_ == recent_.depth + 1 && is_one_of(recent_.previous, {"{", ","});
    if (token == "{" && std::exchange(follows_enum_, false)) enum_depth_ = recent_.depth + 1;
    if (token == "}") enum_depth_ = 0;
    follows_enum_ = token == "enum" || (follows_enum_ && !is_one_of(token, {";", "=", ",", ")", "(", "*"}));
    if (token == word_ && !is_declared &&
        (braces_ > 0 || is_initializer_ || recent_.unevaluated_depth != 0 ||
         (recent_.depth > 0 && !is_word_character(recent_.previous[0]) &&
          !is_one_of(recent_.previous, {"*", "&"}))))
      note(recent_, {}), was_noted_ = true;
    // The braces of a namespace and of `extern "C"` leave what they hold at file scope.
    opens_scope_ |= braces_ == 0 && token == "namespace";
    const bool is_scope = token == "{" && braces_ == 0 && (opens_scope_ || recent_.previous.starts_with('"'));
    is_initializer_ |= token == "=";
    if (token == "{" && !is_scope) ++braces_;
    if (token == "}" && braces_ > 0) --braces_;
    if (is_scope || (braces_ == 0 && (token == ";" || (token == "}" && !is_initializer_)))) {
      declaration_ = {};
      recent_ = {};
    }
    recent_.pass(token);
  }

  std::string_view word_;
  Lexer lexer_;
  std::vector<Occurrence> found_;
  Recent recent_;
  Point declaration_;
  std::size_t braces_ = 0;
  std::size_t enum_depth_ = 0;  ///< Within an enum's braces, one more than the depth of their brackets.
  bool follows_enum_ = false;
  bool was_noted_ = false;
  bool is_conditional_ = false;
  bool is_initializer_ = false;
  bool opens_scope_ = false;
};

}  // namespace

std::vector<Occurrence> occurrences_of(std::string_view word, std::string_view text) {
  return text.find(word) == std::string_view::npos ? std::vector<Occurrence>() : Scanner(word, text).run();
}

}  // namespace optree

#include "builds/words.h"

#include <algorithm>
#include <cctype>
#include <optional>

namespace optree {
namespace {

constexpr std::string_view spaces = " \t\n\r\f\v";

bool is_among(char letter, std::string_view letters) { return letters.find(letter) != letters.npos; }

/// Collects words letter by letter. A word that was begun counts even if it stays empty.
class WordList {
 public:
  std::string& current() { return current_ ? *current_ : current_.emplace(); }
  bool has_only_digits() const {
    return !current_ || current_->find_first_not_of("0123456789") == std::string::npos;
  }
  /// The quote that is open, or 0.
  char quote() const { return quote_; }
  /// Takes a letter that no backslash protects.
  void add(char letter) {
    if (quote_ == 0 ? is_among(letter, "'\"") : letter == quote_) {
      quote_ = quote_ == 0 ? letter : '\0';
      current();
    } else if (quote_ == 0 && is_among(letter, spaces)) {
      end_word();
    } else {
      current() += letter;
    }
  }
  void end_word() {
    if (current_) words_.push_back(std::move(*current_));
    current_.reset();
  }
  Words finish() {
    end_word();
    return std::move(words_);
  }

 private:
  Words words_;
  std::optional<std::string> current_;
  char quote_ = 0;
};

std::string quote_for_shell(std::string_view word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter >= 0x80 || is_among(static_cast<char>(letter), "+,-./:=@_%");
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) letter == '\'' ? quoted += R"('\'')" : quoted += letter;
  return quoted + '\'';
}

}  // namespace

ShellCommand split_command(std::string_view command) {
  WordList list;
  std::string shell_syntax;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char letter = command[at];
    const bool escapes = letter == '\\' && list.quote() != '\'' && at + 1 < command.size() &&
                         (list.quote() == 0 || is_among(command[at + 1], "\"\\$`\n"));
    if (escapes) {
      if (command[++at] != '\n') list.current() += command[at];
      // CMake leaves in the doubling that make and Ninja would undo: it writes one dollar sign as \$$.
      if (command.substr(at, 2) == "$$") ++at;
      continue;
    }
    if (list.quote() == 0 && shell_syntax.empty()) {
      // Some generators leave -DHEADER=<a.h> unquoted.
      const bool redirects = is_among(letter, "<>") && list.has_only_digits();
      if (is_among(letter, "&|;`") || redirects) shell_syntax = letter;
      if (command.substr(at, 2) == "$(") shell_syntax = "$(";
    }
    list.add(letter);
  }
  if (list.quote() != 0) shell_syntax = std::string("an open ") + list.quote();
  return {list.finish(), shell_syntax};
}

Words split_response_file(std::string_view text) {
  WordList list;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) {
      list.current() += text[++at];
    } else {
      list.add(text[at]);
    }
  }
  return list.finish();
}

std::string join_command(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + quote_for_shell(word);
  return text;
}

}  // namespace optree

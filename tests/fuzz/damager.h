#pragma once

#include <random>
#include <string>
#include <vector>

namespace optree::test {

/// Changes one word, number or line. Most such changes keep the syntax, and so reach the deeper checks.
class Damager {
 public:
  explicit Damager(std::string text, unsigned seed = 1) : text_(std::move(text)), random_(seed) {
    for (std::size_t at = 0; at < text_.size(); ++at) {
      const std::size_t end = text_.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789", at);
      if (end == at || end == std::string::npos) continue;
      (text_[at] <= '9' ? numbers_ : words_).push_back({at, end - at});
      at = end;
    }
  }

  std::string next() {
    const unsigned way = random_() % 8;
    const std::vector<Token>& tokens = way < 4 ? numbers_ : words_;
    if (tokens.empty()) return text_;
    const Token target = tokens[random_() % tokens.size()];
    const Token other = tokens[random_() % tokens.size()];
    std::string damaged = text_;
    if (way == 0)
      return damaged.replace(target.at, target.size, random_() % 2 == 0 ? "4000000000000000000" : "-1");
    if (way == 7) return damaged.erase(target.at, random_() % 80);
    return damaged.replace(target.at, target.size, text_, other.at, other.size);
  }

 private:
  struct Token {
    std::size_t at;
    std::size_t size;
  };

  std::string text_;
  std::vector<Token> numbers_;
  std::vector<Token> words_;
  std::mt19937 random_;
};

}  // namespace optree::test

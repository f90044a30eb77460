// Identifiers. No name hides another, so a piece of code means the same wherever it is put.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace optree::emit {

/// `name` if it is an identifier that GNU C leaves to programs, and otherwise one like it.
std::string identifier(std::string_view name);
/// `text` itself, which must be a word. Refuses anything else.
std::string checked_word(std::string_view text);

/// One of C's name spaces.
class Names {
 public:
  /// An identifier like `wanted` that is not in use, for the rest of the file.
  std::string claim(std::string_view wanted);
  /// The same, until the innermost Scope ends.
  std::string claim_local(std::string_view wanted);

  class Scope {
   public:
    explicit Scope(Names& names) : names_(names), outer_(names.locals_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Names& names_;
    std::size_t outer_;
  };

 private:
  std::unordered_set<std::string> taken_;
  /// How many variants of a name are in use, so that finding the next takes no search.
  std::unordered_map<std::string, std::size_t> variants_;
  std::vector<std::pair<std::string, std::string>> locals_;  ///< What was wanted, and what was given.
};

}  // namespace optree::emit

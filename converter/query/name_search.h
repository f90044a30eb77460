// Resolves a name that the user typed against all units. Any number of threads may feed one search.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "optree/module.h"
#include "optree/query.h"
#include "query/written_name.h"

namespace optree {

/// Without template arguments, parameter lists and unnamed scopes: `std::vector::push_back`.
std::string plain_name(std::string_view name);

/// The names of the entities that a query means, by their identities.
using Meant = std::map<std::string, std::string>;

class NameSearch {
 public:
  struct Name {
    std::string_view simple;
    std::string_view qualified;
    std::string_view signature = {};
    std::string_view scope = {};  ///< Goes before `qualified`.
  };
  struct Candidate {
    Party party;
    SourcePlace place;
    Fit fit = Fit::none;
    bool is_definition = true;
    std::string family = {};  ///< Candidates that share one are not ambiguous.
    bool is_in_header = false;
  };

  /// `sort` is what is looked for, as messages call it: "function".
  NameSearch(const NameQuery& query, std::string sort);

  bool takes_everything() const { return name_ == "*"; }
  /// The `struct`, `class`, `union` or `enum` before the name, if any.
  std::string_view keyword() const { return keyword_; }
  /// The name without its scopes.
  const std::string& last_part() const { return last_part_; }
  const WrittenName& written() const { return written_; }
  /// Also remembers the names that come nearest.
  Fit fit(const Name& name);
  void offer(Candidate candidate);
  /// Offers a function or variable if it fits. Says whether it may be meant, by what this unit or another
  /// knows.
  bool consider(QueriedUnit& unit, Value declaration, std::string_view scope = {});

  bool has_candidates() const { return !entries_.empty(); }
  /// Throws Error, with the nearest names or the candidates.
  Meant resolve() const;

 private:
  struct Entry {
    Candidate candidate;
    bool is_at_place = false;
  };

  Fit fit_of_form(std::string_view form) const;
  void note_miss(const Name& name);
  [[noreturn]] void fail_to_find() const;
  [[noreturn]] void fail_to_choose(std::vector<const Candidate*> candidates,
                                   const std::string& problem) const;

  NameQuery query_;
  std::string sort_;
  std::string file_;
  std::uint32_t line_ = 0;
  std::string_view keyword_;
  std::string typed_;  ///< Without the file and line.
  std::string name_;   ///< Without spaces too.
  bool is_rooted_ = false;
  std::string last_part_;
  std::string scope_part_;
  WrittenName written_;

  std::mutex lock_;
  std::map<std::string, Entry> entries_;
  std::set<std::pair<std::size_t, std::string>> nearest_;
  std::atomic<std::size_t> farthest_kept_ = SIZE_MAX;
};

/// The `function_decl` operations, nested ones too, of all functions that have this very name, or else of all
/// that a query would take for it. Throws Error if there is none.
std::vector<Op> functions_called(const Module& module, const std::string& name);

}  // namespace optree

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

#include "names/written_name.h"
#include "optree/name_query.h"
#include "project/linker.h"

namespace optree {

/// The type that a query takes a name for. `typedef struct node node` gives one type two equal names, so the
/// typedef of a record or enum stands for that.
inline Type named_type(Type type) {
  return type.is_record() || type.is(TypeKind::enumeral_type) ? type.stripped() : type;
}

struct MeantEntity {
  std::string name;
  EntityKind kind;
  bool is_local = false;  ///< A variable of a function.
};

/// The entities that a query means.
using Meant = std::map<EntityId, MeantEntity>;

class NameSearch {
 public:
  struct Name {
    std::string_view simple;
    std::string_view qualified;
    std::string_view signature = {};
    std::string_view scope = {};  ///< Goes before `qualified`.
  };
  struct Candidate {
    Reference reference;
    EntityKind kind = EntityKind::function;
    std::string name = {};
    SourcePlace place = {};
    std::string path = {};  ///< The place's file, as whole as it is known.
    Fit fit = Fit::none;
    bool is_definition = true;
    std::string family = {};  ///< Candidates that share one are not ambiguous.
    bool is_local = false;
    bool is_typedef = false;  ///< Of a record or enum with another name.
  };

  /// `sort` is what is looked for, as messages call it: "function".
  NameSearch(const NameQuery& query, std::string sort);

  /// A candidate at a place of the unit, which yet lacks its fit.
  static Candidate candidate(QueriedUnit& unit, Reference reference, EntityKind kind, std::string name,
                             const Location& location);

  bool takes_everything() const { return name_ == "*"; }
  bool has_wildcard() const { return !pieces_.empty(); }
  /// The name if it is one word, with no file and no scope, as a macro's is; otherwise empty.
  std::string_view word() const {
    return query_.name == last_part_ && !has_wildcard() ? std::string_view(last_part_) : "";
  }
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
  /// Offers a record, enum, typedef or built-in type if it fits, and says whether it did.
  bool consider(QueriedUnit& unit, Type type);
  /// The same for one of the `enumerators` of a type.
  bool consider(QueriedUnit& unit, Type enumeration, Attributes enumerator);

  /// Whether what the reference leads to has turned out to be meant, under another name.
  bool is_other_name(Reference reference) const {
    return other_names_.contains(reference.symbol) || other_names_.contains(reference.own);
  }

  bool has_candidates() const { return has_candidates_; }
  /// Throws Error, with the nearest names or the candidates.
  Meant resolve(const Linker& linker) const;
  /// A unit may know what is meant only by an alias. If so, this makes consider() take those names too, and
  /// returns true: the units must then be read again.
  bool widen(const Linker& linker, const Meant& meant);
  /// The same for records that were found by a typedef of another name.
  bool widen_to_records(const Meant& meant);
  [[noreturn]] void fail_to_find() const;

 private:
  struct Entry {
    Candidate candidate;
    bool is_at_place = false;

    /// Keeps the better candidate, and of equal ones the first in the source.
    void merge(Entry other);
  };

  Fit fit_of_form(std::string_view form) const;
  void note_miss(const Name& name);
  std::map<EntityId, Entry> linked(const Linker& linker) const;
  [[noreturn]] void fail_to_choose(const std::vector<const Candidate*>& candidates,
                                   const std::string& problem) const;

  NameQuery query_;
  std::string sort_;
  std::string file_;
  std::uint32_t line_ = 0;
  std::string_view keyword_;
  std::string typed_;                ///< Without the file and line.
  std::string name_;                 ///< Without spaces too.
  std::vector<std::string> pieces_;  ///< What stands between its wildcards; empty if it has none.
  bool is_rooted_ = false;
  std::string last_part_;
  std::string scope_part_;
  WrittenName written_;

  std::mutex lock_;
  std::map<Reference, Entry> entries_;
  std::unordered_set<EntityId> other_names_;
  std::set<std::pair<std::size_t, std::string>> nearest_;
  std::atomic<bool> has_candidates_ = false;
  std::atomic<std::size_t> farthest_kept_ = SIZE_MAX;
};

}  // namespace optree

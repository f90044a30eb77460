// GCC replaces some uses by their values before the plugin sees the tree: an enumerator in C, a constant
// under -O, and the operands of `sizeof` and `offsetof`. So the sources are searched for the name, and each
// place that no operation or declaration accounts for is either found to be a use or reported as a possible
// one.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "exports/source_lines.h"
#include "names/name_search.h"
#include "optree/query.h"
#include "project/program.h"
#include "query/source_words.h"

namespace optree {

class FoldedUses {
 public:
  /// A constant or an enumerator that a C function or initializer reads for certain.
  struct Read {
    Location location;
    Value owner;
  };

  /// `word` is the name's last part. With none, as for a wildcard, no source is searched.
  FoldedUses(const Program& program, std::string word) : program_(program), word_(std::move(word)) {}

  /// Any number of threads may add at once. `names_constant` says that at file scope the word is a constant
  /// or an enumerator in this unit. Only then does it return reads.
  std::vector<Read> add(UnitIdentity& unit, bool names_constant);
  /// What Uses::missing promises.
  std::string missing(const Meant& meant, const std::vector<UseSite>& found) const;
  /// What Calls::missing promises.
  std::string missing_calls() const;

 private:
  struct Doubt {
    SourcePlace place;
    bool may_be_field = false;
    bool may_be_other = false;
    bool may_be_call = false;
    bool is_tag = false;
    bool is_unevaluated = false;
    EntityId local = {};  ///< The function's own variable of that name, which hides any other.
    bool is_accounted_for = false;
  };

  std::shared_ptr<const std::vector<Occurrence>> occurrences_in(UnitIdentity& unit, FileId file,
                                                                SourceLines& sources);

  const Program& program_;
  std::string word_;
  std::mutex lock_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const std::vector<Occurrence>>> by_file_;
  std::map<EntityId, Doubt> doubts_;
  bool has_pasting_ = false;
  std::string unread_;  ///< The first source that is missing or has changed.
};

}  // namespace optree

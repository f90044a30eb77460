// First each unit is reduced to a hash for each subject. Only units with a change are then loaded again.
#include "optree/diff.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "diff/align.h"
#include "diff/format_1.h"
#include "diff/subjects.h"
#include "project/program.h"
#include "system/parallel.h"

namespace optree {
namespace {

using Change = Difference::Change;

/// One form in which a side has a subject. Statics, and headers under different macros, can give several.
struct Version {
  SourcePlace place;
  EntityId id;
  Hash hash;
  std::size_t unit;
  std::size_t index;  ///< Among the unit's subjects.
  bool is_defined;
  bool is_in_source;  ///< Defined in the unit's main file.
  Hash without_noexcept = 0;
  bool has_unknown_noexcept = false;

  /// A `noexcept` that GCC has not evaluated equals either answer.
  bool may_equal(const Version& other) const {
    return hash == other.hash || ((has_unknown_noexcept || other.has_unknown_noexcept) &&
                                  without_noexcept == other.without_noexcept);
  }
};

using Versions = std::vector<Version>;
using KindAndName = std::pair<std::string, std::string>;

/// What two versions have in common, from the surest sign that they are one thing to no sign at all. An id
/// holds the file's label, so the later ones pair what has moved to another file.
enum class Likeness { id_and_tree, id, file_name_and_tree, file_name, tree, none };

std::string likeness(const Version& version, Likeness by) {
  const bool has_tree =
      by == Likeness::id_and_tree || by == Likeness::file_name_and_tree || by == Likeness::tree;
  const std::string home = by <= Likeness::id          ? version.id.text()
                           : by <= Likeness::file_name ? std::string(base_name(version.place.file))
                                                       : "";
  return home + '\n' + (has_tree ? std::to_string(version.hash) : "");
}

class Differ {
 public:
  Differ(const std::string& old_path, const std::string& new_path, const DiffOptions& options)
      : options_(options), old_({&old_path, 1}, {.is_old = true}), new_({&new_path, 1}, {}) {
    if (old_.formats() == new_.formats() && old_.formats().size() == 1) return;
    old_.prepare_with(reduce_to_format_1);
    new_.prepare_with(reduce_to_format_1);
  }

  std::vector<Difference> run() {
    in_parallel(old_.size() + new_.size(), [&](std::size_t index) {
      const bool is_new = index >= old_.size();
      (is_new ? new_ : old_).with_unit(index - (is_new ? old_.size() : 0), [&](UnitIdentity& unit) {
        summarize(unit, is_new);
      });
    });
    for (auto& [name, sides] : subjects_)
      match(name, settled(std::move(sides[0])), settled(std::move(sides[1])));
    const std::vector<std::pair<UnitPair, std::vector<Pending>>> work(pending_.begin(), pending_.end());
    in_parallel(work.size(), [&](std::size_t index) { explain(work[index].first, work[index].second); });
    std::stable_sort(differences_.begin(), differences_.end(),
                     [](const Difference& a, const Difference& b) { return a.place < b.place; });
    return std::move(differences_);
  }

 private:
  using UnitPair = std::pair<std::size_t, std::size_t>;
  struct Pending {
    std::size_t difference;
    std::size_t old_index;
    std::size_t new_index;
  };

  void summarize(UnitIdentity& identity, bool is_new) {
    const Module& module = identity.module();
    const std::size_t unit = identity.index();
    Subjects subjects(module, options_.all);
    for (std::size_t index = 0; const Subject& subject : subjects.list()) {
      const EntityId id = subject.global ? identity.reference(subject.global).key()
                          : subject.type ? identity.reference(subject.type).key()
                                         : identity.file_id({});
      Version version{place_of(module, subject.location),
                      id,
                      subjects.hash(subject),
                      unit,
                      index++,
                      subject.is_defined()};
      version.is_in_source = version.is_defined && subject.location &&
                             module.file(subject.location.file).path == module.unit().text(Key::source);
      if (module.is_cxx()) version.without_noexcept = subjects.hash_without_noexcept(subject);
      version.has_unknown_noexcept = module.is_cxx() && subjects.has_unknown_noexcept(subject);
      const std::scoped_lock held(lock_);
      Versions& known = subjects_[{subject.kind, subject.name}][is_new ? 1 : 0];
      // Most units repeat what a shared header gave the one before.
      if (known.empty() || known.back().hash != version.hash || known.back().id != version.id ||
          known.back().has_unknown_noexcept != version.has_unknown_noexcept ||
          known.back().place != version.place) {
        known.push_back(std::move(version));
      } else if (unit < known.back().unit) {
        known.back() = std::move(version);
      }
    }
  }

  /// In a fixed order, without repeats, and without declarations of what is defined.
  static Versions settled(Versions versions) {
    if (std::any_of(versions.begin(), versions.end(), [](const Version& each) { return each.is_defined; }))
      std::erase_if(versions, [](const Version& each) { return !each.is_defined; });
    std::set<Hash> evaluated;
    for (const Version& each : versions) {
      if (!each.has_unknown_noexcept) evaluated.insert(each.without_noexcept);
    }
    std::erase_if(versions, [&](const Version& each) {
      return each.has_unknown_noexcept && evaluated.contains(each.without_noexcept);
    });
    std::sort(versions.begin(), versions.end(), [](const Version& a, const Version& b) {
      return std::tie(a.place, a.hash, a.unit) < std::tie(b.place, b.hash, b.unit);
    });
    // A header may be reached by many paths, and a function declared in many places.
    std::set<std::string> seen;
    std::erase_if(versions, [&](const Version& each) {
      return !seen.insert(likeness(each, each.is_in_source ? Likeness::id_and_tree : Likeness::tree)).second;
    });
    return versions;
  }

  void match(const KindAndName& name, Versions before, Versions after) {
    for (const Likeness by : {Likeness::id_and_tree, Likeness::id, Likeness::file_name_and_tree,
                              Likeness::file_name, Likeness::tree, Likeness::none}) {
      if (before.empty() || after.empty()) break;
      std::multimap<std::string, Version> unpaired;
      for (Version& version : before) unpaired.emplace(likeness(version, by), std::move(version));
      std::erase_if(after, [&](const Version& version) {
        const std::string key = likeness(version, by);
        const auto found = unpaired.lower_bound(key);
        if (found == unpaired.end() || found->first != key) return false;
        if (!found->second.may_equal(version)) add_change(name, found->second, version);
        unpaired.erase(found);
        return true;
      });
      before.clear();
      for (auto& [key, version] : unpaired) before.push_back(std::move(version));
    }
    for (const Version& version : before)
      differences_.push_back({Change::removed, name.first, name.second, version.place});
    for (const Version& version : after)
      differences_.push_back({Change::added, name.first, name.second, version.place});
  }

  void add_change(const KindAndName& name, const Version& before, const Version& after) {
    pending_[{before.unit, after.unit}].push_back({differences_.size(), before.index, after.index});
    differences_.push_back({Change::changed, name.first, name.second, after.place, before.place});
  }

  void explain(UnitPair units, const std::vector<Pending>& changes) {
    old_.with_unit(units.first, [&](UnitIdentity& before) {
      new_.with_unit(units.second, [&](UnitIdentity& after) {
        explain({&before.module(), &after.module()}, changes);
      });
    });
  }

  void explain(const std::array<const Module*, 2>& modules, const std::vector<Pending>& changes) {
    Subjects before(*modules[0], options_.all);
    Subjects after(*modules[1], options_.all);
    for (const Pending& change : changes) {
      const Subject& old_subject = before.list().at(change.old_index);
      const Subject& new_subject = after.list().at(change.new_index);
      const std::array rows = {before.rows(old_subject, Subjects::local_names(new_subject)),
                               after.rows(new_subject, Subjects::local_names(old_subject))};
      add_details(differences_[change.difference], rows, modules);
    }
  }

  void add_details(Difference& difference, const std::array<std::vector<Row>, 2>& rows,
                   const std::array<const Module*, 2>& modules) const {
    std::multimap<std::string_view, Hash> removed;
    std::set<std::tuple<bool, std::uint32_t, std::uint32_t, std::string_view>> told;
    for (const Edit& edit : edits_between(rows[0], rows[1])) {
      const Row& row = rows[edit.is_new ? 1 : 0][edit.index];
      // GCC spells the place in `p->n += 1` twice.
      if (!told.emplace(edit.is_new, row.location.caret.line, row.location.caret.column, row.text).second)
        continue;
      if (difference.details.size() == options_.most_details) {
        ++difference.further_details;
        continue;
      }
      Detail& detail = difference.details.emplace_back(
          Detail{edit.is_new, place_of(*modules[edit.is_new ? 1 : 0], row.location), row.text});
      const auto twin = removed.find(row.text);
      if (!edit.is_new) {
        removed.emplace(row.text, row.loose);
      } else if (twin != removed.end() && twin->second != row.loose) {
        detail.text += " [a type in it changed]";
      }
    }
  }

  static std::vector<Edit> edits_between(const std::vector<Row>& before, const std::vector<Row>& after) {
    const auto column = [](const std::vector<Row>& rows, Hash Row::*key) {
      std::vector<Hash> hashes;
      for (const Row& row : rows) hashes.push_back(row.*key);
      return hashes;
    };
    const std::vector<Edit> edits = align(column(before, &Row::loose), column(after, &Row::loose));
    // The same operations may be nested or connected in another way.
    return edits.empty() ? align(column(before, &Row::exact), column(after, &Row::exact)) : edits;
  }

  const DiffOptions& options_;
  Program old_;
  Program new_;
  std::mutex lock_;
  std::map<KindAndName, std::array<Versions, 2>> subjects_;
  std::map<UnitPair, std::vector<Pending>> pending_;
  std::vector<Difference> differences_;
};

}  // namespace

std::vector<Difference> diff(const std::string& old_path, const std::string& new_path,
                             const DiffOptions& options) {
  if (old_path == "-" && new_path == "-") throw Error("only one of OLD and NEW can be standard input");
  return Differ(old_path, new_path, options).run();
}

}  // namespace optree

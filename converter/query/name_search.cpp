#include "query/name_search.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <numeric>

#include "model/text.h"
#include "optree/error.h"
#include "optree/lookup.h"
#include "query/entities.h"

namespace optree {
namespace {

constexpr std::size_t most_suggestions = 5;
constexpr std::size_t most_candidates = 20;

/// The edit distance of the beginnings of two names. A change of case is free, and a swap is one edit.
std::size_t distance(std::string_view a, std::string_view b) {
  constexpr std::size_t longest = 63;
  a = a.substr(0, longest);
  b = b.substr(0, longest);
  std::array<std::array<std::uint8_t, longest + 1>, 3> rows;
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + ((a[i - 1] | 0x20) != (b[j - 1] | 0x20))});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min<int>(row[j], rows[(i - 2) % 3][j - 2] + 1);
    }
  }
  return rows[a.size() % 3][b.size()];
}

/// Splits "a::b::c" into "b" and "c".
std::pair<std::string, std::string> last_two_parts(const std::string& plain) {
  const std::size_t last = plain.rfind("::");
  if (last == std::string::npos) return {"", plain};
  const std::string outer = plain.substr(0, last);
  const std::size_t before = outer.rfind("::");
  return {before == std::string::npos ? outer : outer.substr(before + 2), plain.substr(last + 2)};
}

/// Takes "FILE:" or "LINE:" off the front. Two colons, and one in brackets, belong to the name.
std::string_view take_prefix(std::string_view& text) {
  const std::size_t colon = text.find_first_of(":(<");
  if (colon == std::string_view::npos || colon == 0 || text[colon] != ':') return {};
  if (text.substr(colon).starts_with("::") && !text.substr(colon).starts_with(":::")) return {};
  const std::string_view prefix = text.substr(0, colon);
  text.remove_prefix(colon + 1);
  return prefix;
}

std::string joined(std::string_view scope, std::string_view name) {
  return std::string(scope).append(scope.empty() ? "" : "::").append(name);
}

/// Whether no name could pick one of the two, as with one header under different macros.
bool look_alike(const NameSearch::Candidate& a, const NameSearch::Candidate& b) {
  const auto tail = [](std::string_view path) {
    while (path.starts_with("../")) path.remove_prefix(3);
    return path;
  };
  return a.party.name == b.party.name && a.place.line == b.place.line && a.place.column == b.place.column &&
         (a.place.file == b.place.file || (a.is_in_header && b.is_in_header &&
                                           (path_ends_with(a.place.file, tail(b.place.file)) ||
                                            path_ends_with(b.place.file, tail(a.place.file)))));
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char letter = name[at];
    if (depth == 0 && plain.ends_with("operator")) {
      const std::size_t end = name.substr(at).starts_with("()")
                                  ? at + 2
                                  : std::min(name.find_first_not_of("<>=-", at), name.size());
      plain += name.substr(at, end - at);
      if (end > at) {
        at = end - 1;
        continue;
      }
    }
    if (letter == '<' || letter == '(') {
      ++depth;
    } else if (depth > 0) {
      depth -= letter == '>' || letter == ')' ? 1 : 0;
    } else if (letter != ':' || !(plain.empty() || plain.ends_with("::"))) {
      plain += letter;
    }
  }
  for (std::size_t at = 0; (at = plain.find(" const::")) != std::string::npos;) plain.erase(at, 6);
  return plain;
}

NameSearch::NameSearch(const NameQuery& query, std::string sort) : query_(query), sort_(std::move(sort)) {
  std::string_view rest = query.name;
  file_ = take_prefix(rest);
  const std::string_view line = take_prefix(rest);
  std::from_chars(line.data(), line.data() + line.size(), line_);
  for (const std::string_view keyword : {"struct ", "class ", "union ", "enum "}) {
    if (!rest.starts_with(keyword)) continue;
    keyword_ = keyword.substr(0, keyword.size() - 1);
    rest.remove_prefix(keyword.size());
  }
  written_ = WrittenName(rest);
  is_rooted_ = rest.starts_with("::");
  if (is_rooted_) rest.remove_prefix(2);
  typed_ = rest;
  name_ = without_spaces(rest);
  std::tie(scope_part_, last_part_) = last_two_parts(plain_name(rest));
}

Fit NameSearch::fit_of_form(std::string_view form) const {
  const std::string squeezed = without_spaces(form);
  if (squeezed == name_) return Fit::exact;
  const bool is_tail = squeezed.ends_with(name_) &&
                       std::string_view(squeezed).substr(0, squeezed.size() - name_.size()).ends_with("::");
  return is_tail && !is_rooted_ ? Fit::partial : Fit::none;
}

Fit NameSearch::fit(const Name& name) {
  if (takes_everything()) return Fit::exact;
  if (name.simple.empty()) return Fit::none;
  Fit best = Fit::none;
  if (name_.find(name.simple.substr(0, name.simple.find(' '))) != std::string::npos) {
    const std::string qualified = joined(name.scope, name.qualified);
    const std::string plain = plain_name(qualified);
    const std::string_view parameters =
        name.signature.starts_with(name.qualified) ? name.signature.substr(name.qualified.size()) : "";
    best = std::max({fit_of_form(qualified), fit_of_form(plain), fit_of_form(name.signature),
                     fit_of_form(plain + std::string(parameters))});
  }
  if (best == Fit::none) note_miss(name);
  return best;
}

void NameSearch::note_miss(const Name& name) {
  const std::size_t farthest = farthest_kept_;
  if (farthest == 0) return;
  const bool contains = last_part_.size() > 3 && name.simple.find(last_part_) != std::string_view::npos;
  std::size_t edits = 1 + std::min(distance(last_part_, name.simple), contains ? 2 : SIZE_MAX);
  if (edits > farthest) return;
  const std::string plain = plain_name(joined(name.scope, name.qualified));
  if (!scope_part_.empty()) edits += distance(scope_part_, last_two_parts(plain).first);
  const std::scoped_lock held(lock_);
  nearest_.emplace(edits, name.signature.empty() || edits > 1 ? plain : std::string(name.signature));
  if (nearest_.size() <= most_suggestions) return;
  nearest_.erase(std::prev(nearest_.end()));
  if (entries_.empty()) farthest_kept_ = nearest_.rbegin()->first;
}

void NameSearch::offer(Candidate candidate) {
  const bool is_at_place = (file_.empty() || path_ends_with(candidate.place.file, file_)) &&
                           (line_ == 0 || candidate.place.line == line_);
  const auto rank = [](const Candidate& each) { return std::tie(each.fit, each.is_definition); };
  const std::scoped_lock held(lock_);
  farthest_kept_ = 0;
  Entry& entry = entries_[candidate.party.identity];
  entry.is_at_place |= is_at_place;
  if (rank(candidate) > rank(entry.candidate) ||
      (rank(candidate) == rank(entry.candidate) && candidate.place < entry.candidate.place))
    entry.candidate = std::move(candidate);
}

bool NameSearch::consider(QueriedUnit& unit, Value declaration, std::string_view scope) {
  const Module& module = unit.module();
  const Value written = as_written(declaration);
  const Attributes attributes = written.attributes();
  const std::string_view symbol = declaration.attributes().text(Key::symbol);
  const bool is_alias =
      !typed_.empty() &&
      (typed_ == symbol || typed_ == declaration.key() ||
       (attributes.flag(Key::builtin) && typed_ == "__builtin_" + std::string(written.name())));
  Fit found = is_alias
                  ? Fit::exact
                  : fit({written.name(), written.qualified_name(), attributes.text(Key::signature), scope});
  if (found == Fit::none) {
    if (!written.is_global() || !scope.empty() || !written_.may_mean(written.name())) return false;
    found = written_.fit(unit, written);
    if (found == Fit::none) return true;
  }
  const bool is_defined = !written.is_global() || written.definition();
  // A class declares its copy constructor and the like whether or not anything needs them.
  const bool is_unneeded = attributes.flag(Key::defaulted) && !is_defined;
  // A lambda's copy of a variable should not make the variable's name ambiguous.
  if (attributes.flag(Key::artificial) && (is_unneeded || attributes.flag(Key::no_storage)))
    found = std::min(found, Fit::last_resort);
  Candidate candidate{unit.party_of(written), place_of(module, written.location()), found, is_defined};
  candidate.is_in_header = written.location() && !is_source(module, written.location().file);
  candidate.party.name = joined(scope, candidate.party.name);
  const std::string qualified = joined(scope, written.qualified_name());
  if (qualified.find('<') != std::string::npos && qualified.find('>') != std::string::npos) {
    const std::size_t shape =
        written.type().is_function() ? written.type().parameters().size() : candidate.place.line;
    candidate.family = plain_name(qualified) + '/' + std::to_string(shape);
  }
  offer(std::move(candidate));
  return true;
}

Meant NameSearch::resolve() const {
  if (entries_.empty() && !takes_everything()) fail_to_find();
  Fit best = Fit::none;
  std::vector<const Candidate*> chosen;
  for (const auto& [identity, entry] : entries_) {
    if (entry.is_at_place) best = std::max(best, entry.candidate.fit);
  }
  const bool takes_each = query_.each || takes_everything();
  for (const auto& [identity, entry] : entries_) {
    const Fit fit = entry.candidate.fit;
    if (best == Fit::none || (entry.is_at_place && (fit == best || (takes_each && fit != Fit::guess))))
      chosen.push_back(&entry.candidate);
  }
  if (best == Fit::none && !chosen.empty())
    fail_to_choose(chosen, "is not declared there; the candidates are:");
  Meant identities;
  std::set<std::string_view> families;
  std::vector<const Candidate*> rivals;
  for (const Candidate* candidate : chosen) {
    identities.emplace(candidate->party.identity, candidate->party.name);
    // Identities begin with the name and the place, so those that look alike are neighbours.
    if (families.insert(candidate->family.empty() ? candidate->party.identity : candidate->family).second &&
        (rivals.empty() || !look_alike(*rivals.back(), *candidate)))
      rivals.push_back(candidate);
  }
  if (rivals.size() > 1 && !takes_each) fail_to_choose(rivals, "is ambiguous; give one of these:");
  return identities;
}

void NameSearch::fail_to_find() const {
  std::string message = "no " + sort_ + " is called " + in_quotes(query_.name);
  for (const auto& [edits, name] : nearest_) {
    // Far names only distract from a near one.
    if (edits > nearest_.begin()->first + 1) break;
    message += (name == nearest_.begin()->second ? "; the nearest: " : ", ") + printable(name);
  }
  throw Error(message);
}

void NameSearch::fail_to_choose(std::vector<const Candidate*> candidates, const std::string& problem) const {
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate* a, const Candidate* b) { return a->place < b->place; });
  std::string message = in_quotes(query_.name) + ' ' + problem;
  for (const Candidate* candidate :
       std::span(candidates).first(std::min(candidates.size(), most_candidates))) {
    const SourcePlace& place = candidate->place;
    message += "\n  " +
               (place.line == 0 ? "" : printable(place.file) + ':' + std::to_string(place.line) + ':') +
               printable(candidate->party.name);
  }
  if (candidates.size() > most_candidates)
    message += "\n  and " + std::to_string(candidates.size() - most_candidates) + " more";
  throw Error(message);
}

std::vector<Op> functions_called(const Module& module, const std::string& name) {
  std::vector<Op> functions;
  for (const Op op : module.root().subtree()) {
    if (op.is(Kind::function_decl)) functions.push_back(op);
  }
  const auto has_name = [&](Op op) { return is_named(op.operand(0), name); };
  if (std::any_of(functions.begin(), functions.end(), has_name)) {
    std::erase_if(functions, std::not_fn(has_name));
    return functions;
  }
  QueriedUnit unit(module);
  NameSearch search({name, true}, "function");
  std::erase_if(functions, [&](Op op) { return !search.consider(unit, op.operand(0)); });
  if (!search.has_candidates())
    throw Error("no function " + in_quotes(name) + " is defined in " + module.describe({}));
  const Meant meant = search.resolve();
  std::erase_if(functions, [&](Op op) { return !meant.contains(unit.party_of(op.operand(0)).identity); });
  return functions;
}

}  // namespace optree

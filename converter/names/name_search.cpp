#include "names/name_search.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include "code/cxx_tokens.h"
#include "code/naming.h"
#include "model/text.h"
#include "optree/error.h"
#include "optree/spell.h"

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

std::string in_scope(std::string_view scope, std::string_view name) {
  return std::string(scope).append(scope.empty() ? "" : "::").append(name);
}

/// Splits a name at each `*` that is a wildcard, and not a pointer's or an operator's.
std::vector<std::string> between_wildcards(std::string_view name) {
  std::vector<std::string> pieces(1);
  Depth depth;
  bool is_conversion = false;
  for (const std::string_view token : tokens_of(name)) {
    depth.pass(token);
    is_conversion |= token == "operator";
    token == "*" && depth.is_outside() && !is_conversion ? void(pieces.emplace_back())
                                                         : void(pieces.back() += without_spaces(token));
  }
  return pieces.size() > 1 ? pieces : std::vector<std::string>();
}

bool matches(std::string_view text, std::span<const std::string> pieces) {
  if (!text.starts_with(pieces.front())) return false;
  text.remove_prefix(pieces.front().size());
  for (const std::string& piece : pieces.subspan(1, pieces.size() - 2)) {
    const std::size_t at = text.find(piece);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + piece.size());
  }
  return text.ends_with(pieces.back());
}

/// Whether no name could pick one of the two, as with `main.c` of two folders.
bool look_alike(const NameSearch::Candidate& a, const NameSearch::Candidate& b) {
  return std::tie(a.name, a.place.file, a.place.line, a.place.column) ==
         std::tie(b.name, b.place.file, b.place.line, b.place.column);
}

/// The shortest end of a candidate's path that no other file has, such as `a/main.c`.
std::string distinct_ending(const NameSearch::Candidate& candidate,
                            const std::vector<const NameSearch::Candidate*>& all) {
  const std::string& path = candidate.path;
  for (std::size_t at = path.rfind('/'); at != std::string::npos && at > 0; at = path.rfind('/', at - 1)) {
    const auto shares = [&](const auto* other) {
      return other->path != path && path_ends_with(other->path, path.substr(at + 1));
    };
    if (std::none_of(all.begin(), all.end(), shares)) return path.substr(at + 1);
  }
  return path;
}

}  // namespace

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
  pieces_ = between_wildcards(rest);
  std::tie(scope_part_, last_part_) = last_two_parts(plain_name(rest));
}

Fit NameSearch::fit_of_form(std::string_view form) const {
  const std::string squeezed = without_spaces(form);
  for (std::size_t at = 0; has_wildcard() && at != std::string::npos + 2; at = squeezed.find("::", at) + 2) {
    if (matches(std::string_view(squeezed).substr(at), pieces_)) return at == 0 ? Fit::exact : Fit::partial;
    if (is_rooted_) break;
  }
  if (squeezed == name_) return Fit::exact;
  const bool is_tail = squeezed.ends_with(name_) &&
                       std::string_view(squeezed).substr(0, squeezed.size() - name_.size()).ends_with("::");
  return is_tail && !is_rooted_ ? Fit::partial : Fit::none;
}

Fit NameSearch::fit(const Name& name) {
  if (takes_everything()) return Fit::exact;
  if (name.simple.empty()) return Fit::none;
  Fit best = Fit::none;
  if (has_wildcard() || name_.find(name.simple.substr(0, name.simple.find(' '))) != std::string::npos) {
    const std::string qualified = in_scope(name.scope, name.qualified);
    const std::string plain = plain_name(qualified);
    const std::string_view parameters =
        name.signature.starts_with(name.qualified) ? name.signature.substr(name.qualified.size()) : "";
    best = fit_of_form(plain);
    // A wildcard must not find its text in a template argument or a parameter, unless it asks for those.
    if (!has_wildcard() || name_.find_first_of("<(") != std::string::npos)
      best = std::max({best, fit_of_form(qualified), fit_of_form(name.signature),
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
  const std::string plain = plain_name(in_scope(name.scope, name.qualified));
  if (!scope_part_.empty()) edits += distance(scope_part_, last_two_parts(plain).first);
  const std::scoped_lock held(lock_);
  nearest_.emplace(edits, name.signature.empty() || edits > 1 ? plain : std::string(name.signature));
  if (nearest_.size() <= most_suggestions) return;
  nearest_.erase(std::prev(nearest_.end()));
  if (entries_.empty()) farthest_kept_ = nearest_.rbegin()->first;
}

NameSearch::Candidate NameSearch::candidate(QueriedUnit& unit, Reference reference, EntityKind kind,
                                            std::string name, const Location& location) {
  return {reference, kind, std::move(name), place_of(unit.module(), location),
          unit.identity().file(location.file).path};
}

void NameSearch::Entry::merge(Entry other) {
  const auto rank = [](const Candidate& each) { return std::tie(each.fit, each.is_definition); };
  is_at_place |= other.is_at_place;
  if (rank(other.candidate) > rank(candidate) ||
      (rank(other.candidate) == rank(candidate) && other.candidate.place < candidate.place))
    candidate = std::move(other.candidate);
}

void NameSearch::offer(Candidate candidate) {
  const bool is_in_file =
      file_.empty() || path_ends_with(candidate.place.file, file_) || path_ends_with(candidate.path, file_);
  const bool is_at_place = is_in_file && (line_ == 0 || candidate.place.line == line_);
  const std::scoped_lock held(lock_);
  farthest_kept_ = 0;
  has_candidates_ = true;
  Entry& entry = entries_[candidate.reference];
  entry.merge({std::move(candidate), is_at_place});
}

bool NameSearch::consider(QueriedUnit& unit, Value declaration, std::string_view scope) {
  const Value written = as_written(declaration);
  if (!other_names_.empty() && is_other_name(unit.identity().reference(written))) return true;
  const Attributes attributes = written.attributes();
  const std::string_view symbol = declaration.attributes().text(Key::symbol);
  const bool is_alias =
      !typed_.empty() &&
      (typed_ == symbol || typed_ == attributes.text(Key::asm_name) || typed_ == declaration.key() ||
       (attributes.flag(Key::builtin) && typed_ == "__builtin_" + std::string(written.name())));
  Fit found = is_alias
                  ? Fit::exact
                  : fit({written.name(), written.qualified_name(), attributes.text(Key::signature), scope});
  if (found == Fit::none) {
    if (!written.is_global() || !scope.empty() || !written_.may_mean(written.name())) return false;
    found = written_.fit(unit, written);
    if (found == Fit::none) return true;
  }
  const bool is_defined = !written.is_global() || unit.identity().strength(written) != Strength::declared;
  // A class declares its copy constructor and the like whether or not anything needs them.
  const bool is_unneeded = attributes.flag(Key::defaulted) && !is_defined;
  // A lambda's copy of a variable should not make the variable's name ambiguous.
  if (attributes.flag(Key::artificial) && (is_unneeded || attributes.flag(Key::no_storage)))
    found = std::min(found, Fit::last_resort);
  const EntityKind kind =
      written.is(RegisterKind::function_decl) ? EntityKind::function : EntityKind::variable;
  Candidate candidate = NameSearch::candidate(unit, unit.identity().reference(written), kind,
                                              in_scope(scope, display_name(written)), written.location());
  candidate.fit = found;
  candidate.is_definition = is_defined;
  candidate.is_local = !written.is_global() || attributes.is(Linkage::none);
  const std::string qualified = in_scope(scope, written.qualified_name());
  if (qualified.find('<') != std::string::npos && qualified.find('>') != std::string::npos) {
    const std::size_t shape =
        written.type().is_function() ? written.type().parameters().size() : candidate.place.line;
    candidate.family = plain_name(qualified) + '/' + std::to_string(shape);
  }
  offer(std::move(candidate));
  return true;
}

bool NameSearch::consider(QueriedUnit& unit, Type type) {
  const bool has_keyword =
      keyword_.empty() || keyword_ == keyword_of(type) ||
      (type.kind() == TypeKind::record_type && (keyword_ == "struct" || keyword_ == "class"));
  if (!has_keyword) return false;
  const std::string usual = type.location() ? "" : spell(type);
  Fit found = type.location() ? fit({type.name(), qualified_name(type)}) : fit({usual, usual});
  if (found == Fit::none) found = written_.fit(unit, type);
  if (found == Fit::none) return false;
  const std::string label =
      unit.module().is_cxx() || type.wrapped() ? std::string(qualified_name(type)) : spell(type);
  Candidate candidate = NameSearch::candidate(unit, unit.identity().reference(named_type(type)),
                                              EntityKind::type, label, type.location());
  candidate.is_typedef = named_type(type).name() != type.name() && !named_type(type).name().empty();
  candidate.is_definition = !type.layout().flag(Key::incomplete);
  candidate.fit = candidate.is_definition ? found : std::min(found, Fit::last_resort);
  offer(std::move(candidate));
  return true;
}

bool NameSearch::consider(QueriedUnit& unit, Type enumeration, Attributes enumerator) {
  const std::string_view name = enumerator.text(Key::name);
  if (!has_wildcard() && name != last_part_ && has_candidates()) return false;
  const std::string qualified = qualified_enumerator(enumeration, name);
  Fit found = fit({name, qualified});
  if (found == Fit::none) found = written_.fit_of_field(unit, enumeration, name);
  if (found == Fit::none) return false;
  const Location location =
      enumerator.has(Key::loc) ? enumerator[Key::loc].location() : enumeration.location();
  Candidate candidate = NameSearch::candidate(unit, {{}, unit.identity().id_of(enumeration, name)},
                                              EntityKind::enumerator, qualified, location);
  candidate.fit = found;
  // A template's instantiations have their enumerators at one place.
  candidate.family = unit.identity().place_id(location).text().append(name);
  offer(std::move(candidate));
  return true;
}

/// The candidates by the entities that they lead to, each under the name and at the place of its definition.
std::map<EntityId, NameSearch::Entry> NameSearch::linked(const Linker& linker) const {
  std::map<EntityId, Entry> entities;
  for (const auto& [reference, entry] : entries_) {
    for (const Linker::Target& target : linker.targets(reference)) {
      Entry each = entry;
      if (const DefinedEntity* body = target.body)
        std::tie(each.candidate.name, each.candidate.place, each.candidate.path) =
            std::tie(body->name, body->place, body->file.path);
      each.candidate.reference = {target.id};
      entities[target.id].merge(std::move(each));
    }
  }
  return entities;
}

Meant NameSearch::resolve(const Linker& linker) const {
  if (entries_.empty() && !takes_everything()) fail_to_find();
  const std::map<EntityId, Entry> entities = linked(linker);
  Fit best = Fit::none;
  std::vector<const Candidate*> chosen;
  for (const auto& [id, entry] : entities) {
    if (entry.is_at_place) best = std::max(best, entry.candidate.fit);
  }
  const bool takes_each = query_.each || has_wildcard();
  for (const auto& [id, entry] : entities) {
    const Fit fit = entry.candidate.fit;
    if (best == Fit::none || (entry.is_at_place && (fit == best || (takes_each && fit != Fit::guess))))
      chosen.push_back(&entry.candidate);
  }
  std::stable_sort(chosen.begin(), chosen.end(), [](const Candidate* a, const Candidate* b) {
    return std::tie(a->place, a->name) < std::tie(b->place, b->name);
  });
  if (best == Fit::none && !chosen.empty())
    fail_to_choose(chosen, "is not declared there; the candidates are:");
  Meant meant;
  std::set<std::string_view> families;
  std::vector<const Candidate*> rivals;
  for (const Candidate* candidate : chosen) {
    meant.emplace(candidate->reference.symbol,
                  MeantEntity{candidate->name, candidate->kind, candidate->is_local});
    if ((candidate->family.empty() || families.insert(candidate->family).second) &&
        (rivals.empty() || !look_alike(*rivals.back(), *candidate)))
      rivals.push_back(candidate);
  }
  if (rivals.size() > 1 && !takes_each) fail_to_choose(rivals, "is ambiguous; give one of these:");
  return meant;
}

bool NameSearch::widen(const Linker& linker, const Meant& meant) {
  std::set<EntityId> ids;
  for (const auto& [id, entity] : meant) ids.insert(id);
  if (!takes_everything()) other_names_ = linker.other_names(ids);
  return !other_names_.empty();
}

bool NameSearch::widen_to_records(const Meant& meant) {
  for (const auto& [reference, entry] : entries_) {
    if (entry.candidate.is_typedef && meant.contains(reference.key()))
      other_names_.insert({reference.symbol, reference.key()});
  }
  return !other_names_.empty();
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

void NameSearch::fail_to_choose(const std::vector<const Candidate*>& candidates,
                                const std::string& problem) const {
  std::string message = in_quotes(query_.name) + ' ' + problem;
  for (const Candidate* candidate :
       std::span(candidates).first(std::min(candidates.size(), most_candidates))) {
    const SourcePlace& place = candidate->place;
    const bool is_shared = std::any_of(candidates.begin(), candidates.end(), [&](const Candidate* other) {
      return other->place.file == place.file && other->path != candidate->path;
    });
    const std::string file = is_shared ? distinct_ending(*candidate, candidates) : place.file;
    message += "\n  " + (place.line == 0 ? "" : printable(file) + ':' + std::to_string(place.line) + ':') +
               printable(candidate->name);
  }
  if (candidates.size() > most_candidates)
    message += "\n  and " + std::to_string(candidates.size() - most_candidates) + " more";
  throw Error(message);
}

}  // namespace optree

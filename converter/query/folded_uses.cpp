#include "query/folded_uses.h"

#include <algorithm>
#include <set>

#include "model/text.h"
#include "optree/declarations.h"

namespace optree {
namespace {

using Line = std::pair<std::string_view, std::uint32_t>;

/// Where a unit's tree has the word.
class Accounts {
 public:
  /// What lies at file scope in one place.
  struct Owner {
    Value global;
    Value local = {};             ///< A variable in it that has the name.
    bool has_string = false;      ///< A string in it holds the word.
    bool has_designator = false;  ///< A designator has no location of its own.
  };

  Accounts(const Module& module, std::string_view word) : module_(module), word_(word) {
    for (const Value global : module.globals()) add_declaration(global);
    for (const Type type : module.types()) add_type(type);
    for (const Op definition : module.definitions()) {
      const Location at = definition.location();
      Owner ignored;
      const bool is_owner = is_definition(definition) && at && holds_own_code(definition);
      Owner& owner = is_owner
                         ? owners_.try_emplace({line_of(at), at.caret.column}, Owner{definition.operand(0)})
                               .first->second
                         : ignored;
      for (const Op op : definition.subtree()) add_operation(op, owner);
    }
  }

  bool names_at(std::string_view file, Point at) const {
    return lines_.contains({file, at.line}) || declared_.contains({{file, at.line}, at.column});
  }
  /// Whether one enumerator at most has the word, so that no other hides it.
  bool has_one_meaning() const { return enumerators_ <= 1; }
  /// A macro may drop its argument or make a string of it. A function does neither.
  bool evaluates_arguments(const std::string& callee, const Owner& owner) const {
    const Value global = module_.global('@' + callee);
    const auto is_callee = [&](const Macro& macro) { return module_.text(macro.name) == callee; };
    return std::ranges::any_of(module_.macros(), is_callee) ? !owner.has_string : bool(global);
  }
  bool has_code_at(std::string_view file, std::uint32_t line) const {
    return code_lines_.contains({file, line});
  }
  bool comes_from(const std::string& macro) const { return macros_.contains(macro); }

  /// The definition that the occurrence lies in; null if there is none.
  const Owner* owner_of(std::string_view file, const Occurrence& occurrence) const {
    const auto after = owners_.upper_bound({{file, occurrence.at.line}, occurrence.at.column});
    const bool is_inside = after != owners_.begin() && occurrence.macro.empty() &&
                           std::prev(after)->first >= std::pair(Line(file, occurrence.declaration.line),
                                                                occurrence.declaration.column);
    return is_inside ? &std::prev(after)->second : nullptr;
  }

 private:
  Line line_of(const Location& at) const { return {module_.file(at.file).path, at.caret.line}; }

  void add_lines(const Location& at, std::uint32_t further = 0) {
    // A longer range is a statement that holds others.
    constexpr std::uint32_t longest_expression = 100;
    if (!at) return;
    const std::uint32_t first = at.has_range() ? std::min(at.start.line, at.caret.line) : at.caret.line;
    const std::uint32_t last = std::max(at.finish.line, at.caret.line) + further;
    for (std::uint32_t line = first; line <= std::min(last, first + longest_expression); ++line)
      lines_.emplace(line_of(at).first, line);
    for (MacroId id = at.macro; id; id = module_.macro(id).parent)
      macros_.insert(module_.text(module_.macro(id).name));
  }

  /// A declaration accounts for its own name alone, and not for a use on its line.
  void add_name(const Location& at) {
    if (!at || at.macro || at.caret.column == 0) return add_lines(at);
    declared_.emplace(line_of(at), at.caret.column);
  }

  void add_declaration(Value declared) {
    if (declared.name() == word_) add_name(declared.location());
    const Attribute::Range parameters = declared.attributes().items(Key::parameter_names);
    if (std::any_of(parameters.begin(), parameters.end(),
                    [&](Attribute each) { return each.text() == word_; }) &&
        !declared.definition())
      add_lines(declared.location(), parameters.size());
    if (spells(declared.type())) add_lines(declared.location());
  }

  void add_type(Type type) {
    if (type.name() == word_ || (type.kind() == TypeKind::typedef_type && spells(type.wrapped())))
      add_lines(type.location());
    for (const Key list : {Key::fields, Key::enumerators}) {
      for (const Attribute item : type.attributes().items(list)) {
        if (spells(item.record().type(Key::type))) add_lines(item.record()[Key::loc].location());
        if (item.record().text(Key::name) != word_) continue;
        add_name(item.record()[Key::loc].location());
        enumerators_ += list == Key::enumerators ? 1 : 0;
      }
    }
  }

  /// Whether a declaration or a cast with this type has the word in it.
  bool spells(Type type) const {
    constexpr int deepest = 16;
    for (int level = 0; type && level < deepest && type.name().empty(); ++level)
      type = type.wrapped()       ? type.wrapped()
             : type.is_pointer()  ? type.pointee()
             : type.is_function() ? type.returns()
                                  : type.element();
    return type && type.name() == word_;
  }

  void add_operation(Op op, Owner& owner) {
    const Attributes attributes = op.attributes();
    const Location at = op.location();
    if (at && !op.is_near())
      code_lines_.insert(
          {line_of(at), {line_of(at).first, at.start.line}, {line_of(at).first, at.finish.line}});
    for (const Value local : op.registers()) {
      add_declaration(local);
      if (local.name() == word_ && !local.is(RegisterKind::label_decl)) owner.local = local;
    }
    if (op.is(Kind::var_decl) && op.operand(0) != owner.global && op.operand(0).name() == word_)
      owner.local = op.operand(0);
    for (const Attribute element : attributes.items(Key::elements))
      owner.has_designator |= element.record().text(Key::field) == word_;
    owner.has_string |=
        op.is(Kind::string_cst) && attributes.text(Key::value).find(word_) != std::string_view::npos;
    const Value declared = is_definition(op) || op.is(Kind::decl_expr) ? op.operand(0) : Value();
    const auto is_word = [&](Value operand) {
      return operand.is_register() && operand != declared && operand.name() == word_;
    };
    const bool is_cast = info(op.kind()).rule == Rule::conversion && spells(op.type());
    if (attributes && (attributes.text(Key::field) == word_ || attributes.text(Key::name) == word_ ||
                       attributes.text(Key::variable_name) == word_))
      return add_expression(op);
    if (is_cast || std::any_of(op.operands().begin(), op.operands().end(), is_word)) add_expression(op);
  }

  // In C a plain variable has no location, so it may be anywhere in the expression that uses it.
  void add_expression(Op op) {
    constexpr int farthest = 16;
    for (int step = 0; op && step < farthest; ++step) {
      add_lines(op.location());
      if (op.location().has_range()) return;
      op = op.result() && !op.result().uses().empty() ? op.result().uses().front().user() : Op();
    }
  }

  const Module& module_;
  std::string_view word_;
  std::set<Line> lines_;
  std::set<std::pair<Line, std::uint32_t>> declared_;
  std::size_t enumerators_ = 0;
  std::set<Line> code_lines_;
  std::set<std::string_view> macros_;
  std::map<std::pair<Line, std::uint32_t>, Owner> owners_;
};

std::string listed(std::vector<SourcePlace> places) {
  constexpr std::size_t most_places = 10;
  std::sort(places.begin(), places.end());
  std::string text;
  for (std::size_t index = 0; index < std::min(places.size(), most_places); ++index)
    text += (index == 0 ? "; the name also stands at " : ", ") + places[index].text();
  if (places.size() > most_places)
    text += " and " + std::to_string(places.size() - most_places) + " more places";
  return text;
}

}  // namespace

std::shared_ptr<const std::vector<Occurrence>> FoldedUses::occurrences_in(UnitIdentity& unit, FileId file,
                                                                          SourceLines& sources) {
  const std::string& path = unit.module().file(file).path;
  const std::string_view hash = unit.source_entry(path).text(Key::hash);
  const std::scoped_lock held(lock_);
  const auto [known, is_new] = by_file_.try_emplace({unit.file(file).path, std::string(hash)});
  if (!is_new) return known->second;
  // Without a hash, nothing says that the file is the one that was compiled.
  const std::optional<std::string> text = hash.empty() ? std::nullopt : sources.text(file);
  has_pasting_ |= text && text->find("##") != std::string::npos;
  if (!text && (unread_.empty() || path < unread_)) unread_ = path;
  return known->second =
             std::make_shared<const std::vector<Occurrence>>(occurrences_of(word_, text.value_or("")));
}

std::vector<FoldedUses::Read> FoldedUses::add(UnitIdentity& unit, bool names_constant) {
  const Module& module = unit.module();
  SourceLines sources(module, program_.options().source_root);
  std::optional<Accounts> accounts;
  std::vector<Read> reads;
  for (FileId file{0}; file.index < module.files().size() && !word_.empty(); ++file.index) {
    const std::string& path = module.file(file).path;
    if (module.file(file).system || path == "<built-in>" || path == "<command-line>") continue;
    for (const auto found = occurrences_in(unit, file, sources); const Occurrence& each : *found) {
      if (!accounts) accounts.emplace(module, word_);
      const Accounts::Owner* owner = accounts->owner_of(path, each);
      const Location location{file, each.at};
      const bool is_shown = each.macro.empty()
                                ? accounts->names_at(path, each.at) ||
                                      (owner != nullptr && each.is_member && owner->has_designator)
                                : accounts->comes_from(each.macro);
      const bool is_outside = owner != nullptr && !program_.has(unit, owner->global);
      const bool is_read = names_constant && !module.is_cxx() && !is_shown && !is_outside &&
                           owner != nullptr && !owner->local && !each.is_member && !each.is_tag &&
                           !each.is_unevaluated && !each.is_declared && accounts->has_one_meaning() &&
                           std::ranges::all_of(each.callees,
                                               [&](const std::string& callee) {
                                                 return accounts->evaluates_arguments(callee, *owner);
                                               }) &&
                           (!each.is_conditional || accounts->has_code_at(path, each.at.line));
      if (is_read) reads.push_back({location, owner->global});
      const EntityId local =
          owner != nullptr && owner->local && !each.is_member ? unit.reference(owner->local).own : EntityId();
      const std::scoped_lock held(lock_);
      const auto [entry, is_new] = doubts_.try_emplace(unit.place_id(location));
      Doubt& doubt = entry->second;
      if (const SourcePlace place = place_of(module, location); is_new || place < doubt.place)
        doubt.place = place;
      doubt.may_be_field = each.is_member || each.follows_comma || module.is_cxx();
      doubt.may_be_other = !each.is_member;
      doubt.is_tag = each.is_tag;
      doubt.may_be_call |= each.is_called && owner != nullptr && !module.is_cxx() && !owner->local &&
                           !each.is_member && !each.is_tag && !each.is_declared && !each.is_unevaluated &&
                           (!each.is_conditional || accounts->has_code_at(path, each.at.line));
      doubt.is_unevaluated = each.is_unevaluated;
      doubt.local = std::max(doubt.local, local);
      doubt.is_accounted_for |= is_read || is_outside || (is_shown && !each.is_unevaluated);
    }
  }
  return reads;
}

std::string FoldedUses::missing(const Meant& meant, const std::vector<UseSite>& found) const {
  std::set<EntityKind> kinds;
  bool has_nonlocal = false;
  for (const auto& [id, entity] : meant) {
    kinds.insert(entity.kind);
    has_nonlocal |= !entity.is_local;
  }
  // A use can be known without its name, as a bit-field is by its bits.
  std::set<Line> lines;
  for (const UseSite& site : found) lines.emplace(site.place.file, site.place.line);
  std::vector<SourcePlace> places;
  for (const auto& [id, doubt] : doubts_) {
    if (!doubt.is_unevaluated && lines.contains({doubt.place.file, doubt.place.line})) continue;
    const bool is_field =
        kinds.contains(EntityKind::field) && doubt.may_be_field && (!doubt.local || !doubt.may_be_other);
    const bool is_type =
        kinds.contains(EntityKind::type) && doubt.may_be_other && (doubt.is_tag || !doubt.local);
    const bool is_value = (kinds.contains(EntityKind::variable) || kinds.contains(EntityKind::enumerator)) &&
                          doubt.may_be_other && !doubt.is_tag &&
                          (has_nonlocal || meant.contains(doubt.local));
    if (!doubt.is_accounted_for && (is_field || is_type || is_value)) places.push_back(doubt.place);
  }
  std::string text =
      "some uses may be missing, as GCC folds away those in constants, sizeof and offsetof" + listed(places);
  const bool may_be_pasted = has_pasting_ && found.empty() && kinds.contains(EntityKind::enumerator);
  if (may_be_pasted) text += "; a macro may also make the name with ##";
  if (!unread_.empty())
    text += "; " + printable(unread_) + " could not be searched for them, as it is not known to be unchanged";
  return places.empty() && unread_.empty() && !word_.empty() && !may_be_pasted ? "" : text;
}

std::string FoldedUses::missing_calls() const {
  std::vector<SourcePlace> places;
  for (const auto& [id, doubt] : doubts_) {
    if (doubt.may_be_call && !doubt.is_accounted_for) places.push_back(doubt.place);
  }
  return places.empty()
             ? ""
             : "some calls may be missing, as GCC folds away those in `0 && f()` and of built-in functions" +
                   listed(places);
}

}  // namespace optree

#include "project/linker.h"

#include <algorithm>

#include "code/assembly.h"
#include "code/naming.h"
#include "optree/declarations.h"

namespace optree {
namespace {

DefinedEntity body_of(UnitIdentity& unit, Value defined) {
  const Location at = unit.defined_at(defined);
  const bool is_function = defined.is(RegisterKind::function_decl);
  return {unit.reference(defined).symbol,
          display_name(defined),
          place_of(unit.module(), at),
          unit.file(at.file),
          is_function ? EntityKind::function : EntityKind::variable,
          unit.index()};
}

bool has_other_name(const Module& module, Value global) {
  const Attributes attributes = global.attributes();
  // C can declare a C++ function by its symbol.
  return attributes.has(Key::asm_name) || (attributes.has(Key::alias) && !attributes.has(Key::origin)) ||
         (global.name().starts_with("_Z") && (!module.is_cxx() || attributes.has(Key::language)));
}

/// The aliases that only the assembler knows as such: those of `asm` text, and default symbol versions.
std::vector<AssemblyAlias> aliases_for_assembler(const Module& module) {
  std::vector<AssemblyAlias> aliases;
  for (const Op definition : module.definitions()) {
    if (definition.is(Kind::asm_expr))
      std::ranges::move(aliases_in_assembly(definition), std::back_inserter(aliases));
    if (!is_definition(definition)) continue;
    for (const Attribute item : definition.operand(0).attributes().items(Key::attributes)) {
      if (item.record().text(Key::name) != "symver") continue;
      for (const Attribute argument : item.record().items(Key::arguments)) {
        const std::string_view text = argument.record().text(Key::text);
        if (const std::size_t end = text.find("@@"); end != std::string_view::npos)
          aliases.push_back(
              {std::string(text.substr(0, end)), std::string(link_name(module, definition.operand(0)))});
      }
    }
  }
  return aliases;
}

}  // namespace

UnitSymbols::UnitSymbols(UnitIdentity& unit, bool with_types) {
  const Module& module = unit.module();
  for (const Value global : module.globals()) {
    const Attributes attributes = global.attributes();
    const bool is_written = as_written(global) == global;
    if (has_other_name(module, global)) renamed.push_back(unit.reference(global));
    if (module.is_cxx() && is_written && attributes.has(Key::signature) && !attributes.flag(Key::artificial))
      signatures.emplace_back(joined({}, global.qualified_name()),
                              joined({}, attributes.text(Key::signature)));
    const Strength strength = unit.strength(global);
    if (strength == Strength::declared || (!attributes.is(Linkage::external) && !attributes.has(Key::alias)))
      continue;
    const Reference reference = unit.reference(global);
    if (module.is_cxx() && attributes.text(Key::symbol).starts_with("_Z") && reference.symbol)
      mangled.emplace_back(symbol_id(attributes.text(Key::symbol)), reference.symbol);
    const Value target = unit.alias_target(global);
    if (is_written)
      definitions.push_back(
          {reference.symbol, reference.own, strength, body_of(unit, target ? target : global)});
  }
  for (const AssemblyAlias& alias : aliases_for_assembler(module)) {
    const Value named = unit.global_with_symbol(alias.target);
    if (!named || unit.strength(named) == Strength::declared || alias.name == alias.target) continue;
    const Value target = unit.alias_target(named);
    renamed.push_back({symbol_id(alias.name)});
    definitions.push_back({symbol_id(alias.name), unit.reference(named).own,
                           alias.is_weak ? Strength::weak : Strength::strong,
                           body_of(unit, target ? target : named)});
  }
  if (!with_types) return;
  for (const Type type : module.types()) {
    if (type.wrapped() || !is_declared_type(type) || type.name().empty() ||
        type.attributes().flag(Key::incomplete))
      continue;
    const Reference reference = unit.reference(type);
    DefinedEntity body{{},
                       std::string(qualified_name(type)),
                       place_of(module, type.location()),
                       unit.file(type.location().file),
                       EntityKind::type,
                       unit.index()};
    definitions.push_back({reference.symbol, reference.own, Strength::strong, std::move(body)});
  }
}

void Linker::add(UnitSymbols symbols) {
  const std::scoped_lock held(lock_);
  for (UnitSymbols::Definition& definition : symbols.definitions) {
    const EntityId own = definition.own ? definition.own : definition.symbol;
    Symbol unnamed;
    Symbol& symbol = definition.symbol ? symbols_[definition.symbol] : unnamed;
    const bool is_stronger = definition.strength > symbol.strength;
    if (is_stronger) symbol = {definition.strength, {}};
    if (definition.strength == symbol.strength) symbol.winners.insert(own);
    if (definition.symbol && definition.symbol != definition.body.symbol)
      aliases_[own].insert(definition.symbol);
    // The first unit's spelling of the place is kept, so that no answer depends on timing.
    const auto [known, is_new] = bodies_.try_emplace(own);
    const bool may_replace = definition.own || definition.strength == symbol.strength;
    if (is_new ||
        (may_replace && ((is_stronger && !definition.own) || definition.body.unit < known->second.unit)))
      known->second = std::move(definition.body);
  }
  renamed_.insert(symbols.renamed.begin(), symbols.renamed.end());
  mangled_.insert(symbols.mangled.begin(), symbols.mangled.end());
  for (const auto& [name, signature] : symbols.signatures) {
    EntityId& known = signatures_.try_emplace(name, signature).first->second;
    if (known != signature) known = {};
  }
}

void Linker::add_outside(EntityId symbol) {
  const std::scoped_lock held(lock_);
  if (symbols_[symbol].strength < Strength::strong) symbols_[symbol] = {Strength::strong, {}};
}

/// Changes a mangled name to the id that C++ knows it by.
const Linker::Symbol* Linker::find(EntityId& symbol) const {
  if (const auto known = mangled_.find(symbol); known != mangled_.end()) symbol = known->second;
  const auto found = symbols_.find(symbol);
  return found == symbols_.end() ? nullptr : &found->second;
}

Linker::Target Linker::target(EntityId own) const {
  const auto body = bodies_.find(own);
  if (body == bodies_.end()) return {own};
  const auto symbol = symbols_.find(body->second.symbol);
  const bool is_only =
      symbol != symbols_.end() && symbol->second.winners.size() == 1 && symbol->second.winners.contains(own);
  return {is_only ? symbol->first : own, &body->second};
}

std::vector<Linker::Target> Linker::targets(Reference reference) const {
  if (!reference.symbol) return {target(reference.own)};
  const Symbol* symbol = find(reference.symbol);
  if (symbol == nullptr) return {{reference.key()}};
  if (symbol->winners.empty()) return {{reference.symbol}};
  // No program holds two strong definitions, so the unit's own is the one. Of weak ones, any may be.
  if (symbol->strength == Strength::strong && symbol->winners.contains(reference.own))
    return {target(reference.own)};
  std::vector<Target> all;
  for (const EntityId own : symbol->winners) all.push_back(target(own));
  return all;
}

EntityId Linker::id_of(Reference reference) const {
  const std::vector<Target> all = targets(reference);
  return all.size() == 1 ? all.front().id : reference.symbol;
}

EntityId Linker::id_of_own(Reference reference) const {
  return reference.own ? target(reference.own).id : id_of(reference);
}

bool Linker::is_overridden(Reference reference) const {
  const auto wins = [&](EntityId name) {
    const Symbol* symbol = find(name);
    return symbol == nullptr || symbol->winners.contains(reference.own);
  };
  if (!reference.own || !reference.symbol || wins(reference.symbol)) return false;
  const auto aliases = aliases_.find(reference.own);
  return aliases == aliases_.end() || std::none_of(aliases->second.begin(), aliases->second.end(), wins);
}

bool Linker::has_overloads(std::string_view qualified_name, std::string_view signature) const {
  const auto found = signatures_.find(joined({}, qualified_name));
  return found != signatures_.end() && found->second != joined({}, signature);
}

std::unordered_set<EntityId> Linker::other_names(const std::set<EntityId>& entities) const {
  std::unordered_set<EntityId> keys;
  for (const Reference& reference : renamed_) {
    for (const Target& target : targets(reference)) {
      if (!entities.contains(target.id)) continue;
      keys.insert({reference.symbol, reference.own, target.id});
      if (target.body != nullptr) keys.insert(target.body->symbol);
    }
  }
  keys.erase(EntityId());
  return keys;
}

}  // namespace optree

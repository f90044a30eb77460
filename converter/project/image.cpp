#include "project/image.h"

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "io/file_kind.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

using Binding = ElfSymbol::Binding;

/// GCC names the parts and copies of a function `f.cold`, `f.isra.0` and so on. A version follows an @.
std::string_view origin_of(std::string_view symbol) {
  return symbol.substr(0, symbol.find_first_of(".@", 1));
}

}  // namespace

/// A definition whose symbol the image has.
struct Image::Defined {
  Reference reference;
  const ElfSymbol* symbol;
  bool is_strong;  ///< No other unit of the same program defines it.
  bool is_comdat;
};

/// A unit that may have been linked into the image.
struct Image::Candidate {
  std::size_t index;
  std::string source;
  std::string file;    ///< The last part of its source's path.
  std::string object;  ///< Empty if unknown.
  bool is_named;       ///< The debug information names it, or it names the image as its output.
  UnitSymbols symbols;
  std::vector<Defined> defined = {};
  std::vector<EntityId> overridden = {};
  std::unordered_map<EntityId, std::vector<Reference>> callees = {};
  bool has_strong = false;
  bool is_out = false;

  bool shows_strong() const {
    return std::any_of(defined.begin(), defined.end(), [](const Defined& each) { return each.is_strong; });
  }
};

Image::Image(const std::string& path) : path_(path) {
  SymbolTable table = read_symbol_table(path);
  if (table.is_stripped) throw Error(printable(path) + " is stripped; --image needs its symbol table");
  for (ElfSymbol& symbol : table.symbols) {
    if (symbol.binding == Binding::undefined) imported_.insert(symbol_id(origin_of(symbol.name)));
    symbols_.emplace(origin_of(symbol.name), std::move(symbol));
  }
  files_.insert(table.files.begin(), table.files.end());
  debug_sources_.insert(table.debug_sources.begin(), table.debug_sources.end());
}

Image::~Image() = default;

const ElfSymbol* Image::match(std::string_view name, bool is_external, const std::string& file) const {
  const ElfSymbol* best = nullptr;
  for (auto [entry, end] = symbols_.equal_range(std::string(origin_of(name))); entry != end; ++entry) {
    const ElfSymbol& symbol = entry->second;
    // A version script makes external symbols local, and may leave them under another file.
    const bool fits = symbol.binding == Binding::local ? symbol.file.empty() || symbol.file == file ||
                                                             (is_external && files_.contains(file))
                                                       : is_external && symbol.binding != Binding::undefined;
    const auto rank = [&](const ElfSymbol* each) { return std::pair(each->binding, each->name == name); };
    if (fits && (best == nullptr || rank(&symbol) > rank(best))) best = &symbol;
  }
  return best;
}

void Image::add_definition(UnitIdentity& unit, Value global, Candidate& candidate) const {
  const Attributes attributes = global.attributes();
  const Strength strength = unit.strength(global);
  if (strength <= Strength::inline_only) return;
  const bool is_external = attributes.is(Linkage::external);
  const bool is_comdat = attributes.flag(Key::comdat);
  const bool is_strong =
      is_external && strength == Strength::strong && !is_comdat && !attributes.has(Key::version);
  const std::string_view name = link_name(unit.module(), global);
  if (name.empty() && is_strong && !attributes.has(Key::special))
    throw Error(printable(unit.export_path()) +
                " has no symbols to find in the image; export it without -fsyntax-only");
  candidate.has_strong |= is_strong;
  const ElfSymbol* symbol = name.empty() ? nullptr : match(name, is_external, candidate.file);
  if (symbol == nullptr) return;
  if (strength == Strength::weak && symbol->binding == Binding::global)
    return candidate.overridden.push_back(unit.reference(global).symbol);
  // Had this definition been linked, it would have replaced the weak one.
  candidate.is_out |=
      is_strong && symbol->binding == Binding::weak && !candidate.is_named && !attributes.has(Key::special);
  candidate.defined.push_back({unit.reference(global), symbol, is_strong, is_comdat});
}

void Image::add(UnitIdentity& unit) {
  namespace fs = std::filesystem;
  const Module& module = unit.module();
  const Attributes provenance = module.unit()[Key::provenance].record();
  const auto whole = [&](std::string_view path) {
    return path.empty() ? "" : (fs::path(provenance.text(Key::folder)) / path).lexically_normal().string();
  };
  const std::string source = whole(module.unit().text(Key::source));
  Candidate candidate{
      unit.index(),
      source,
      std::string(base_name(source)),
      whole(provenance.text(Key::object)),
      debug_sources_.contains(source) || is_same_file(whole(provenance.text(Key::output)), path_),
      UnitSymbols(unit, true)};
  for (const Value global : module.globals()) add_definition(unit, global, candidate);

  // Most of a header's functions are never called, and their calls would only take memory.
  std::vector<Op> pending;
  std::unordered_set<std::uint32_t> seen;
  std::unordered_set<EntityId> shown;
  for (const Defined& each : candidate.defined) shown.insert(each.reference.key());
  for (const Op definition : module.definitions()) {
    const Reference reference =
        definition.is(Kind::function_decl) ? unit.reference(definition.operand(0)) : Reference();
    if ((reference.symbol || shown.contains(reference.own)) && seen.insert(definition.id().index).second)
      pending.push_back(definition);
  }
  while (!pending.empty()) {
    const Function caller(pending.back());
    pending.pop_back();
    std::vector<Reference>& callees = candidate.callees[unit.reference(caller.declaration()).key()];
    for (const Call call : walk<Call>(caller)) {
      if (!call.function() || !call.function().is_global()) continue;
      callees.push_back(unit.reference(call.function()));
      const Value target = unit.alias_target(call.function());
      const Op next =
          callees.back().symbol && !target ? Op() : (target ? target : call.function()).definition();
      if (next && seen.insert(next.id().index).second) pending.push_back(next);
    }
    std::sort(callees.begin(), callees.end());
    callees.erase(std::unique(callees.begin(), callees.end()), callees.end());
  }
  const std::scoped_lock held(lock_);
  candidates_.push_back(std::move(candidate));
}

bool Image::has_size_of_object(const Candidate& candidate, const Defined& defined) const {
  try {
    const std::vector<ElfSymbol> symbols = read_symbol_table(candidate.object).symbols;
    return std::any_of(symbols.begin(), symbols.end(), [&](const ElfSymbol& each) {
      return each.name == defined.symbol->name && each.size == defined.symbol->size;
    });
  } catch (const Error&) {
    return false;
  }
}

// One program has one strong definition of a symbol. The units with the others belong to other programs.
void Image::exclude_rivals() {
  using Claim = std::pair<Candidate*, const Defined*>;
  std::map<EntityId, std::vector<Claim>> claims;
  std::unordered_map<const ElfSymbol*, std::unordered_set<EntityId>> claimants;
  std::unordered_set<EntityId> available;
  for (const auto& [name, symbol] : symbols_) available.insert(symbol_id(name));
  for (Candidate& candidate : candidates_) {
    for (const auto& each : candidate.symbols.definitions) available.insert(each.symbol);
    for (const Defined& each : candidate.defined) {
      if (each.is_strong) claims[each.reference.symbol].emplace_back(&candidate, &each);
      claimants[each.symbol].insert(each.reference.own);
    }
  }
  const auto signs = [&](const Claim& claim) {
    const auto [candidate, defined] = claim;
    const bool has_own_symbol = std::any_of(
        candidate->defined.begin(), candidate->defined.end(),
        [&](const Defined& each) { return !each.is_comdat && claimants[each.symbol].size() == 1; });
    // What no export defines cannot have been inlined, so the image must have it or import it.
    const bool has_all_callees = std::ranges::all_of(candidate->callees, [&](const auto& caller) {
      return std::ranges::all_of(caller.second, [&](Reference callee) {
        return !callee.symbol || available.contains(callee.symbol);
      });
    });
    return std::tuple(candidate->is_named, has_own_symbol, files_.contains(candidate->file),
                      has_size_of_object(*candidate, *defined), has_all_callees);
  };
  for (const auto& [symbol, rivals] : claims) {
    if (rivals.size() == 1) continue;
    std::vector<decltype(signs(rivals[0]))> scores;
    std::transform(rivals.begin(), rivals.end(), std::back_inserter(scores), signs);
    const auto best = *std::max_element(scores.begin(), scores.end());
    for (std::size_t index = 0; index < rivals.size(); ++index)
      rivals[index].first->is_out |= scores[index] < best;
  }
  std::erase_if(candidates_, [](const Candidate& each) { return each.is_out; });
}

// Of several weak definitions, the linker keeps the first that it meets.
void Image::choose_weak() {
  std::map<EntityId, std::vector<std::pair<Candidate*, Defined>>> claims;
  for (Candidate& candidate : candidates_) {
    for (const Defined& each : candidate.defined) {
      if (each.symbol->binding == Binding::weak && !each.is_comdat && !each.is_strong)
        claims[each.reference.symbol].emplace_back(&candidate, each);
    }
  }
  for (const auto& [symbol, rivals] : claims) {
    std::vector<int> scores;
    for (const auto& [candidate, defined] : rivals.size() > 1 ? rivals : decltype(rivals)())
      scores.push_back(candidate->source == defined.symbol->debug_source ? 2
                       : has_size_of_object(*candidate, defined)         ? 1
                                                                         : 0);
    for (std::size_t index = 0; index < scores.size(); ++index) {
      if (scores[index] == std::ranges::max(scores)) continue;
      const EntityId lost = symbol;
      std::erase_if(rivals[index].first->defined,
                    [&](const Defined& each) { return each.reference.symbol == lost; });
      std::erase_if(rivals[index].first->symbols.definitions,
                    [&](const auto& each) { return each.symbol == lost; });
    }
  }
}

// Any unit may have an inline function that the image has, and two may have a static of one name.
std::vector<EntityId> Image::roots() {
  std::unordered_set<std::string> files_shown;
  for (const Candidate& candidate : candidates_) {
    if (candidate.shows_strong()) files_shown.insert(candidate.file);
  }
  std::vector<EntityId> roots;
  std::unordered_set<const ElfSymbol*> explained;
  const auto take = [&](const Candidate& candidate) {
    units_in_.insert(candidate.index);
    for (const Defined& each : candidate.defined) {
      roots.push_back(each.reference.key());
      explained.insert(each.symbol);
    }
  };
  for (const Candidate& candidate : candidates_) {
    const bool shows_static = std::any_of(candidate.defined.begin(), candidate.defined.end(),
                                          [](const Defined& each) { return !each.reference.symbol; });
    const bool is_namesake = candidate.has_strong && files_shown.contains(candidate.file);
    if (candidate.is_named || candidate.shows_strong() || (shows_static && !is_namesake)) take(candidate);
  }
  // What is left are units with only weak symbols and instantiations.
  const std::unordered_set<const ElfSymbol*> explained_so_far = explained;
  for (const Candidate& candidate : candidates_) {
    const auto is_new = [&](const Defined& each) {
      return each.reference.symbol && !explained_so_far.contains(each.symbol);
    };
    if (!has_unit(candidate.index) && std::any_of(candidate.defined.begin(), candidate.defined.end(), is_new))
      take(candidate);
  }
  return roots;
}

void Image::follow_calls(std::vector<EntityId> pending, const Linker& linker) {
  std::unordered_map<EntityId, std::vector<const Candidate*>> holders;
  std::unordered_map<const DefinedEntity*, EntityId> owns;
  for (const Candidate& candidate : candidates_) {
    for (const auto& [caller, callees] : candidate.callees) {
      holders[caller].push_back(&candidate);
      owns.emplace(linker.targets({{}, caller}).front().body, caller);
    }
  }
  while (!pending.empty()) {
    const EntityId caller = pending.back();
    pending.pop_back();
    if (!kept_.insert(caller).second) continue;
    // Link-time optimization can inline all of a unit.
    std::vector<const Candidate*>& units = holders[caller];
    const auto is_in = [&](const Candidate* each) { return has_unit(each->index); };
    if (!units.empty() && std::none_of(units.begin(), units.end(), is_in))
      units_in_.insert(units.front()->index);
    for (const Candidate* unit : units) {
      for (const Reference callee :
           is_in(unit) ? std::span(unit->callees.at(caller)) : std::span<const Reference>()) {
        kept_.insert(callee.symbol && !holders.contains(callee.symbol) ? callee.symbol : caller);
        if (!callee.symbol || holders.contains(callee.symbol)) pending.push_back(callee.key());
        if (!callee.symbol || imported_.contains(callee.symbol)) continue;
        for (const Linker::Target& target : linker.targets(callee)) {
          if (target.body != nullptr && owns.contains(target.body)) pending.push_back(owns.at(target.body));
        }
      }
    }
  }
}

void Image::finish(Linker& linker) {
  std::sort(candidates_.begin(), candidates_.end(),
            [](const Candidate& a, const Candidate& b) { return a.index < b.index; });
  exclude_rivals();
  choose_weak();
  const std::vector<EntityId> shown = roots();
  std::unordered_set<EntityId> shown_symbols;
  for (const Candidate& candidate : candidates_) {
    for (const Defined& each :
         has_unit(candidate.index) ? std::span(candidate.defined) : std::span<const Defined>())
      shown_symbols.insert(each.reference.symbol);
  }
  // Debug information also names the units whose definitions were inlined, and left no symbol.
  std::unordered_set<EntityId> linked_symbols = shown_symbols;
  for (const Candidate& candidate : candidates_) {
    if (!candidate.is_named) continue;
    for (const auto& each : candidate.symbols.definitions) linked_symbols.insert(each.symbol);
  }
  for (Candidate& candidate : candidates_) {
    // Another program's unit must not offer a rival to what the image has, or to what it imports.
    if (!has_unit(candidate.index))
      std::erase_if(candidate.symbols.definitions, [&](const auto& each) {
        return linked_symbols.contains(each.symbol) || imported_.contains(each.symbol);
      });
    linker.add(std::move(candidate.symbols));
    for (const EntityId symbol : candidate.overridden) linker.add_outside(symbol);
  }
  follow_calls(shown, linker);
  kept_.insert(shown_symbols.begin(), shown_symbols.end());
  candidates_.clear();
}

}  // namespace optree

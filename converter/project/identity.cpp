#include "project/identity.h"

#include <algorithm>

#include "code/naming.h"
#include "model/digest.h"
#include "model/text.h"
#include "optree/declarations.h"
#include "optree/stack.h"

namespace optree {
namespace {

/// Keeps a type, an enumerator and a function of one name apart.
constexpr EntityId tags{1};
constexpr EntityId typedefs{2};
constexpr EntityId enumerators{3};
constexpr EntityId cxx_names{4};

bool is_weak_reference(Value global) {
  return static_cast<bool>(global.attributes().gcc_attribute("weakref"));
}
/// An `ifunc` names its resolver in the same way, but is a function of its own.
bool is_ifunc(Value global) { return static_cast<bool>(global.attributes().gcc_attribute("ifunc")); }

/// Whether the symbol is the name as the source has it, as in C.
bool is_unmangled(const Module& module, Value global) {
  const Attributes attributes = global.attributes();
  if (!module.is_cxx() || attributes.has(Key::language) || attributes.text(Key::symbol) == global.name())
    return true;
  if (attributes.has(Key::qualified_name) || attributes.gcc_attribute("abi_tag")) return false;
  return global.is(RegisterKind::var_decl) || global.name() == "main" || attributes.flag(Key::builtin);
}

/// A C++ function has no symbol in a unit that makes no code for it, so its signature stands in.
EntityId name_id(const Module& module, Value global) {
  const Attributes attributes = global.attributes();
  if (is_weak_reference(global) && attributes.has(Key::alias)) return symbol_id(attributes.text(Key::alias));
  if (attributes.has(Key::asm_name) || is_unmangled(module, global))
    return symbol_id(link_name(module, global));
  const Key key = attributes.has(Key::distinction) ? Key::distinction : Key::signature;
  const EntityId id = joined(cxx_names, attributes.has(key) ? attributes.text(key) : global.qualified_name());
  // A unit that only declares a function does not know that it has versions.
  const std::string_view version = attributes.text(Key::version);
  return version.empty() || version == "default" ? id : joined(id, version);
}

Strength strength_of(Value defined) {
  const Attributes attributes = defined.attributes();
  if (attributes.flag(Key::external)) return Strength::inline_only;
  if (attributes.flag(Key::weak)) return Strength::weak;
  // The compiler places type information and the like wherever a unit first needs them.
  const bool is_placeless =
      attributes.flag(Key::comdat) && attributes.flag(Key::artificial) && defined.is(RegisterKind::var_decl);
  return attributes.flag(Key::common) || is_placeless ? Strength::common : Strength::strong;
}

}  // namespace

std::string EntityId::text() const { return hex_digits(bits); }

std::string_view name_of(EntityKind kind) {
  constexpr std::string_view names[] = {"function", "variable", "type", "field", "enumerator"};
  return names[static_cast<std::size_t>(kind)];
}

std::string SourcePlace::text() const {
  if (line == 0) return printable(file);
  return printable(file) + ':' + std::to_string(line) + ':' + std::to_string(column);
}

EntityId joined(EntityId first, std::string_view second) { return {stable_hash(second, first.bits)}; }

EntityId joined(EntityId first, std::uint64_t second) {
  // The order of the bytes must not depend on the machine.
  char bytes[sizeof second];
  for (char& byte : bytes) byte = static_cast<char>(std::exchange(second, second >> 8));
  return {stable_hash({bytes, sizeof bytes}, ~first.bits)};
}

EntityId symbol_id(std::string_view symbol) { return joined({}, symbol); }

SourcePlace place_of(const Module& module, const Location& location) {
  if (!location) return {std::string(module.unit().text(Key::source))};
  SourcePlace place{normalized(module.file(location.file).path), location.caret.line, location.caret.column};
  for (MacroId id = location.macro; id; id = module.macro(id).parent)
    place.macros.emplace_back(module.text(module.macro(id).name));
  std::reverse(place.macros.begin(), place.macros.end());
  return place;
}

std::string_view link_name(const Module& module, Value global) {
  for (const Key key : {Key::asm_name, Key::symbol}) {
    if (global.attributes().has(key)) return global.attributes().text(key);
  }
  return is_unmangled(module, global) ? global.name() : std::string_view();
}

Attributes UnitIdentity::source_entry(std::string_view path) {
  if (source_entries_.empty()) {
    for (const Attribute item : module_.unit()[Key::provenance].record().items(Key::sources))
      source_entries_.emplace(item.record().text(Key::path), item.record());
  }
  const auto found = source_entries_.find(path);
  return found == source_entries_.end() ? Attributes() : found->second;
}

const KnownFile& UnitIdentity::file(FileId file) {
  std::optional<KnownFile>& known = file ? files_[file.index] : source_;
  if (known) return *known;
  const std::string_view path =
      file ? std::string_view(module_.file(file).path) : module_.unit().text(Key::source);
  return *(known = table_.find(module_, export_path_, path, source_entry(path)));
}

EntityId UnitIdentity::place_id(const Location& location) {
  return joined(file_id(location.file), std::uint64_t{location.caret.line} << 32 | location.caret.column);
}

const UnitIdentity::Defined& UnitIdentity::defined(Value global) {
  if (!defined_) {
    defined_.emplace();
    for (const Op definition : module_.definitions()) {
      if (!is_definition(definition)) continue;
      const Value written = as_written(definition.operand(0));
      Defined& known = (*defined_)[written.id().index];
      known.strength = std::max(known.strength, strength_of(definition.operand(0)));
      if (!known.location || written == definition.operand(0)) known.location = definition.location();
    }
  }
  static const Defined undefined;
  const auto found = defined_->find(as_written(global).id().index);
  return found == defined_->end() ? undefined : found->second;
}

Location UnitIdentity::defined_at(Value global) {
  const Location location = defined(global).location;
  return location ? location : as_written(global).location();
}

Strength UnitIdentity::strength(Value global) {
  const Strength own = defined(global).strength;
  const Value written = as_written(global);
  const bool is_alias =
      own == Strength::declared && written.attributes().has(Key::alias) && !is_weak_reference(written);
  return !is_alias ? own : written.attributes().flag(Key::weak) ? Strength::weak : Strength::strong;
}

Value UnitIdentity::global_with_symbol(std::string_view symbol) {
  if (by_symbol_.empty()) {
    for (const Value global : module_.globals()) {
      // A declaration with an assembler name shares the symbol of the definition.
      Value& known = by_symbol_[link_name(module_, global)];
      if (!global.attributes().is(Linkage::none) && (!known || strength(global) > strength(known)))
        known = global;
    }
    by_symbol_[""] = {};
  }
  const auto found = by_symbol_.find(symbol);
  return found == by_symbol_.end() ? Value() : found->second;
}

Value UnitIdentity::alias_target(Value global) {
  Value target;
  // GCC refuses a cycle, but an export may have been edited.
  constexpr int longest_chain = 64;
  for (int link = 0;
       link < longest_chain && defined(global).strength == Strength::declared && !is_ifunc(global); ++link) {
    const Attributes attributes = global.attributes();
    const Value next = attributes.has(Key::alias)      ? global_with_symbol(attributes.text(Key::alias))
                       : attributes.has(Key::asm_name) ? global_with_symbol(attributes.text(Key::asm_name))
                                                       : Value();
    // Only an alias is bound to this unit's body. A mere name may be taken over by another unit.
    const bool is_mere_name = strength(global) == Strength::declared;
    if (!next || next == global || (is_mere_name && next.attributes().is(Linkage::external))) return target;
    target = global = as_written(next);
  }
  return defined(global).strength != Strength::declared || is_ifunc(global) ? target : Value();
}

bool UnitIdentity::has_aliases() {
  const auto is_alias = [](Value global) {
    return global.attributes().has(Key::alias) && !global.attributes().has(Key::origin);
  };
  if (!has_aliases_) has_aliases_ = std::any_of(module_.globals().begin(), module_.globals().end(), is_alias);
  return *has_aliases_;
}

Reference UnitIdentity::reference(Value declaration) {
  declaration = as_written(declaration);
  const auto [entry, is_new] = values_.try_emplace(declaration.id().index);
  Reference& known = entry->second;
  return is_new ? known = with_enough_stack([&] { return compute(declaration); }) : known;
}

Reference UnitIdentity::compute(Value declaration) {
  const Attributes attributes = declaration.attributes();
  if (!declaration.is_global()) return {{}, local_id(declaration, context_of(declaration.owner()).owner)};
  const bool is_external = attributes.is(Linkage::external) || is_weak_reference(declaration);
  if (!is_external && attributes.global(Key::function) && declaration.is(RegisterKind::var_decl))
    return {{}, local_id(declaration, attributes.global(Key::function))};
  const EntityId name =
      declaration.name().empty() ? joined({}, declaration.key()) : name_id(module_, declaration);
  if (const Value target = alias_target(declaration))
    return {is_external && strength(declaration) != Strength::declared ? name : EntityId(),
            reference(target).own};
  if (is_external) {
    const bool is_own =
        strength(declaration) > Strength::inline_only && strength(declaration) != Strength::common;
    return {name, is_own ? joined(name, file_id(defined_at(declaration).file)) : EntityId()};
  }
  // What the compiler makes for a unit has the same name in each.
  const bool is_units = attributes.flag(Key::artificial) && !attributes.has(Key::class_);
  const EntityId in_file =
      joined(joined(name, "static"), file_id(is_units ? FileId() : defined_at(declaration).file));
  return {{}, module_.is_cxx() ? joined(in_file, locality(attributes)) : in_file};
}

// The line counts from the function's, so that an edit elsewhere in the file changes no id.
EntityId UnitIdentity::local_id(Value local, Value owner) {
  const Location at = local.location();
  const std::uint32_t first_line = owner ? as_written(owner).location().caret.line : 0;
  const EntityId named = joined(owner ? reference(owner).key() : file_id({}), local.name());
  return joined(named, std::uint64_t{at.caret.line - first_line} << 32 | at.caret.column);
}

// Two sources may each have a class X in an unnamed namespace. Their vector<X> then differ, though the name
// and the header are the same.
EntityId UnitIdentity::locality(Attributes instance) {
  EntityId id;
  const auto add = [&](EntityId part) { id = part ? joined(id, part) : id; };
  add(locality(instance.type(Key::class_)));
  const auto add_if_internal = [&](Value global) {
    if (global && !global.attributes().is(Linkage::external)) add(reference(global).key());
  };
  add_if_internal(instance.global(Key::function));
  for (const Attribute argument : instance.items(Key::template_arguments)) {
    add(locality(argument.record().type(Key::type)));
    add_if_internal(argument.record().global(Key::global));
  }
  return id;
}

EntityId UnitIdentity::locality(Type type) {
  if (!type) return {};
  const auto [entry, is_new] = localities_.try_emplace(type.stripped().id().index);
  EntityId& known = entry->second;
  if (!is_new) return known;
  return known = with_enough_stack([&] {
           const Attributes attributes = type.layout();
           EntityId id = locality(attributes);
           const auto add = [&](EntityId part) { id = part ? joined(id, part) : id; };
           for (const Key part : {Key::pointee, Key::element, Key::returns})
             add(locality(attributes.type(part)));
           for (const Attribute parameter : attributes.items(Key::parameters))
             add(locality(parameter.type()));
           const bool is_unnamed = is_declared_type(type.stripped()) && type.stripped().name().empty();
           if (is_unnamed ||
               attributes.text(Key::namespace_).find("(anonymous namespace)") != std::string_view::npos)
             add(file_id(type.stripped().location().file));
           return id;
         });
}

Reference UnitIdentity::reference(Type declared) {
  const auto [entry, is_new] = types_.try_emplace(declared.id().index);
  Reference& known = entry->second;
  if (!is_new) return known;
  const Attributes attributes = declared.attributes();
  const std::string_view name =
      attributes.has(Key::distinction) ? attributes.text(Key::distinction) : qualified_name(declared);
  EntityId id = joined(declared.wrapped() ? typedefs : tags, name);
  const Location at = declared.location();
  if (module_.is_cxx()) {
    const EntityId local = locality(attributes);
    if (local) id = joined(id, local);
  } else if (const Value function = attributes.global(Key::function)) {
    id = joined(joined(id, reference(function).key()), at.caret.line - function.location().caret.line);
  }
  if (name.empty()) {
    // Not every unit has the typedef of an unnamed type, so its place names it. One macro may declare
    // several.
    id = joined(id, place_id(at));
    for (const Key list : {Key::fields, Key::enumerators}) {
      for (const Attribute member : at.macro ? attributes.items(list) : Attribute().items())
        id = joined(id, member.record().text(Key::name));
    }
  }
  return known = {id, attributes.flag(Key::incomplete) ? EntityId() : at ? joined(id, file_id(at.file)) : id};
}

EntityId UnitIdentity::member_id(Type record, std::string_view name, std::size_t index) {
  const EntityId owner = reference(record).key();
  return name.empty() ? joined(owner, index) : joined(owner, name);
}

// An unnamed enum is known by its place, which must not be a part of its enumerators' ids.
EntityId UnitIdentity::id_of(Type enumeration, std::string_view enumerator) {
  enumeration = enumeration.stripped();
  const Attributes attributes = enumeration.attributes();
  if (attributes.has(Key::function) || attributes.has(Key::class_))
    return joined(reference(enumeration).key(), enumerator);
  return joined(joined(enumerators, qualified_enumerator(enumeration, enumerator)),
                file_id(enumeration.location().file));
}

}  // namespace optree

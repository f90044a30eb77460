// What a header declares, for binding generators.
#include <map>
#include <unordered_map>
#include <utility>

#include "code/naming.h"
#include "model/text.h"
#include "names/name_search.h"
#include "query/definition_text.h"
#include "query/layout.h"
#include "query/versions.h"

namespace optree {
namespace {

// What makes one unit's version less fit to be shown than another's. A unit's index decides the rest.
constexpr std::size_t lacks_members = std::size_t{1} << 32;
constexpr std::size_t is_elsewhere = std::size_t{1} << 33;
constexpr std::size_t is_definition = std::size_t{1} << 34;
constexpr std::size_t is_overridden = std::size_t{1} << 35;

struct DeclarationSearch {
  const Program& program;
  const DeclarationQuery& query;
  std::optional<NameSearch> name = {};
  Gathering<DeclaredVersion> found = {};
  std::mutex lock = {};
  /// By base class, the classes that derive from it, each with the first unit that has it.
  std::map<EntityId, std::map<EntityId, std::pair<std::size_t, PlacedParty>>> derived = {};
};

class UnitDeclarations {
 public:
  UnitDeclarations(UnitIdentity& unit, DeclarationSearch& search)
      : ids_(unit),
        unit_(unit),
        module_(unit.module()),
        search_(search),
        query_(search.query),
        definitions_(module_),
        typedefs_(typedef_names(module_)) {}

  void run() {
    const std::vector<bool> is_local = local_types(module_);
    for (const Type type : module_.types()) {
      if (!is_declared_type(type) || type.attributes().flag(Key::lambda)) continue;
      add_bases(type);
      if (is_shown(type.location()) && !is_local[type.id().index]) add_type(type);
    }
    for (const Value global : module_.globals()) {
      const Attributes attributes = global.attributes();
      if (attributes.has(Key::variant) && attributes.has(Key::symbol))
        variant_symbols_[as_written(global).id().index].emplace_back(attributes.text(Key::symbol));
    }
    for (const Value global : module_.globals()) {
      const Attributes attributes = global.attributes();
      const Type owner = attributes.type(Key::class_);
      const bool is_written = as_written(global) == global && !attributes.flag(Key::artificial) &&
                              !attributes.flag(Key::implicit) && !attributes.has(Key::function) &&
                              !(owner && is_local[owner.id().index]);
      if (is_written && may_be_shown(global) && search_.program.has(ids_, global) &&
          (!search_.name || search_.name->consider(unit_, global)))
        add_global(global);
    }
  }

 private:
  bool is_shown(const Location& location) {
    if (!location) return false;
    if (!query_.file.empty())
      return path_ends_with(module_.file(location.file).path, query_.file) ||
             path_ends_with(ids_.file(location.file).path, query_.file);
    return query_.all || search_.name || !module_.in_system_header(location);
  }

  /// Another unit may have it in the file that was asked for, and this one its definition or its symbol.
  bool may_be_shown(Value global) {
    const bool is_shared =
        search_.program.size() > 1 && global.attributes().is(Linkage::external) && global.location();
    return is_shown(global.location()) || (is_shared && !module_.in_system_header(global.location()));
  }

  void add(DeclaredVersion version, Reference reference, const Location& location, std::size_t demerits = 0) {
    version.reference = reference;
    if (!version.named.key()) version.named = reference;
    version.is_in_file = is_shown(location);
    version.rank = ids_.index() + demerits + (version.is_in_file ? 0 : is_elsewhere);
    version.is_cxx = module_.is_cxx();
    version.trace.file = ids_.file_id(location.file);
    EntityId key = joined(joined(joined(reference.symbol, reference.own), version.rank - ids_.index()),
                          version.is_cxx ? 1U : 0U);
    for (const std::string* part : {&version.name, &version.form, &version.detail, &version.measure})
      key = joined(key, *part);
    for (const std::string& symbol : version.symbols) key = joined(key, symbol);
    search_.found.add(key, ids_.index(), version.rank, [&] { return std::move(version); });
  }

  void add_bases(Type type) {
    for (const Attribute base : type.attributes().items(Key::bases)) {
      if (base.record().flag(Key::indirect)) continue;
      const EntityId id = ids_.reference(type).key();
      const EntityId base_id = ids_.reference(base.record().type(Key::type).stripped()).key();
      const std::scoped_lock held(search_.lock);
      const auto [known, is_new] = search_.derived[base_id].try_emplace(id);
      if (is_new || ids_.index() < known->second.first)
        known->second = {ids_.index(),
                         {{std::string(qualified_name(type)), {}, id}, place_of(module_, type.location())}};
    }
  }

  // Most types recur in many declarations.
  const std::string& spelled(Type type) {
    std::string& text = spelled_[type.id().index];
    if (text.empty()) text = spell(type, "", definitions_.spelling());
    return text;
  }

  const std::string& resolved(Type type) {
    std::string& text = resolved_[type.id().index];
    if (text.empty()) text = spell(type, "", {.cxx = module_.is_cxx(), .keep_typedefs = false});
    return text;
  }

  /// A prototype and a definition may differ in qualifiers, and in what they leave open.
  void set_form(DeclaredVersion& version, Type type) {
    if (type.is_function()) {
      version.form = resolved(type.returns().stripped());
      if (type.layout().flag(Key::unprototyped)) return;
      version.detail = version.is_variadic ? "..." : "()";
      for (const Attribute parameter : type.parameters())
        (version.detail += ',') += resolved(parameter.type().stripped());
      return;
    }
    version.form = resolved(type.is(TypeKind::array_type) ? type.element() : type);
    version.detail = type.length() ? std::to_string(*type.length()) : version.value;
    if (type.size()) version.measure = std::to_string(*type.size());
  }

  void set_type(Declaration& declaration, Type type, Attribute::Range names = Attribute().items()) {
    declaration.type = spelled(type);
    declaration.resolved = resolved(type);
    const Type function = type.is_pointer() && declaration.kind == "typedef" ? type.pointee() : type;
    if (!function.is_function()) return;
    declaration.returns = spelled(function.returns());
    declaration.is_variadic = function.layout().flag(Key::variadic);
    for (std::size_t index = 0; index < function.parameters().size(); ++index) {
      const std::string name(index < names.size() ? names[index].text() : "");
      if (!is_hidden_parameter(name))
        declaration.parameters.push_back({name, spelled(function.parameters()[index].type())});
    }
  }

  void add_type(Type type) {
    // A record without a name is spelled out wherever it is used.
    const bool is_listed = !type.name().empty() || !type.is_record();
    if (is_listed && (!search_.name || search_.name->consider(unit_, type))) add_type_itself(type);
    for (const Attribute item : type.attributes().items(Key::enumerators))
      add_enumerator(type, item.record());
  }

  void add_type_itself(Type type) {
    const bool is_typedef = type.kind() == TypeKind::typedef_type;
    Declaration declaration{is_typedef ? "typedef" : std::string(keyword_of(type)),
                            type.name().empty() ? "" : std::string(qualified_name(type)),
                            place_of(module_, type.location())};
    declaration.text = is_typedef
                           ? "typedef " + spell(type.wrapped(), declaration.name, definitions_.spelling())
                           : definitions_.definition(type);
    if (const Type target = type.attributes().type(Key::type)) set_type(declaration, target);
    declaration.layout = layout_of(module_, type, typedefs_);
    declaration.is_defined = !declaration.layout->is_incomplete;
    DeclaredVersion version{{std::move(declaration)}};
    version.named = ids_.reference(named_type(type));
    if (is_typedef) version.form = version.resolved;
    if (version.is_defined) version.detail = version.text + shape_of(*version.layout);
    if (type.size()) version.measure = std::to_string(*type.size());
    const std::size_t demerits = version.is_defined ? 0 : lacks_members;
    add(std::move(version), ids_.reference(type), type.location(), demerits);
  }

  void add_enumerator(Type type, Attributes enumerator) {
    const std::string_view name = enumerator.text(Key::name);
    const std::string qualified = qualified_enumerator(type, name);
    if (search_.name && !search_.name->consider(unit_, type, enumerator)) return;
    const Location location = enumerator.has(Key::loc) ? enumerator[Key::loc].location() : type.location();
    Declaration declaration{"enumerator", qualified, place_of(module_, location)};
    declaration.value = enumerator.text(Key::value);
    declaration.text = declaration.name + " = " + declaration.value;
    declaration.type = declaration.resolved = spell(type, "", {.cxx = module_.is_cxx()});
    DeclaredVersion version{{declaration}};
    version.form = version.measure = declaration.value;
    add(std::move(version), {{}, ids_.id_of(type, name)}, location);
  }

  std::vector<std::string> symbols_of(Value global) {
    const Attributes attributes = global.attributes();
    if (attributes.is(Special::constructor) || attributes.is(Special::destructor))
      return variant_symbols_[global.id().index];
    const std::string_view symbol = link_name(module_, global);
    return symbol.empty() ? std::vector<std::string>() : std::vector{std::string(symbol)};
  }

  void add_global(Value global) {
    const Attributes attributes = global.attributes();
    Declaration declaration{global.is(RegisterKind::function_decl) ? "function" : "variable",
                            std::string(global.qualified_name()), place_of(module_, global.location()),
                            spell_declaration(global, definitions_.spelling())};
    set_type(declaration, global.type(), attributes.items(Key::parameter_names));
    declaration.linkage = attributes.text(Key::linkage);
    declaration.is_defined = ids_.strength(global) != Strength::declared;
    const Value body = ids_.alias_target(global) ? ids_.alias_target(global) : global;
    if (declaration.is_defined) declaration.definitions = {place_of(module_, ids_.defined_at(body))};
    if (declaration.is_defined && global.type().has_qualifier(Key::const_) && global.definition()) {
      const Value initial = global.definition().yielded();
      if (const IntegerConstant constant{initial}) declaration.value = constant.text();
      if (!declaration.value.empty()) declaration.text += " = " + declaration.value;
    }
    if (declaration.linkage == "external" && !attributes.flag(Key::deleted)) {
      declaration.symbols = symbols_of(global);
      declaration.is_symbol_unknown = declaration.symbols.empty();
    }
    if (attributes.has(Key::access)) declaration.specifiers.emplace_back(attributes.text(Key::access));
    if (declaration.linkage == "internal" && !attributes.has(Key::class_))
      declaration.specifiers.emplace_back("static");
    if (attributes.has(Key::tls)) declaration.specifiers.emplace_back("thread_local");
    for (const Key key : {Key::static_, Key::inline_, Key::constexpr_, Key::explicit_, Key::virtual_,
                          Key::pure, Key::deleted, Key::noreturn, Key::weak}) {
      if (attributes.flag(key)) declaration.specifiers.emplace_back(name_of(key));
    }
    const std::size_t demerits = declaration.is_defined ? is_definition : 0;
    DeclaredVersion version{{std::move(declaration)}};
    set_form(version, global.type());
    add(std::move(version), ids_.reference(global), global.location(), demerits);
  }

  UnitIdentity& ids_;
  QueriedUnit unit_;
  const Module& module_;
  DeclarationSearch& search_;
  const DeclarationQuery& query_;
  DefinitionText definitions_;
  std::vector<std::string_view> typedefs_;
  std::unordered_map<std::uint32_t, std::string> spelled_;
  std::unordered_map<std::uint32_t, std::string> resolved_;
  std::map<std::uint32_t, std::vector<std::string>> variant_symbols_;
};

/// Gives a version its id and its definition. Where several units define it, a mere declaration has them all.
void link(DeclaredVersion& version, const Linker& linker) {
  const Reference reference = version.reference;
  const std::vector<Linker::Target> targets = linker.targets(reference);
  // Of several weak definitions, each is shown.
  const bool is_rival = targets.size() > 1 && reference.own && !linker.is_overridden(reference);
  version.id = is_rival ? linker.id_of_own(reference) : linker.id_of(reference);
  // An alias has its target's id, and is still a declaration of its own.
  const bool is_type = version.linkage.empty();
  version.trace.subject = joined(is_type ? reference.key() : version.id, version.name);
  if (is_type && version.kind != "typedef" && !reference.own)
    version.trace.subject = joined(version.trace.subject, version.place.text());
  if (is_type && reference.own) version.definitions = {version.place};
  if (is_rival || (is_type && reference.own)) return;
  if (linker.is_overridden(reference) ||
      (version.is_defined && reference.own && version.id != linker.id_of_own(reference))) {
    version.rank += is_overridden;
    version.definitions.clear();
  }
  if (targets.front().body == nullptr) return;
  version.is_defined = !is_type;
  version.definitions.clear();
  for (const Linker::Target& target : targets) version.definitions.push_back(target.body->place);
  std::sort(version.definitions.begin(), version.definitions.end());
}

}  // namespace

std::vector<Declaration> find_declarations(Project& project, const DeclarationQuery& query) {
  Program& program = project.program();
  DeclarationSearch search{program, query};
  if (!query.name.empty()) search.name.emplace(NameQuery{query.name, true}, "declaration");
  const Linker& linker =
      program.link([&](UnitIdentity& unit) { UnitDeclarations(unit, search).run(); }, true);
  std::vector<DeclaredVersion> versions = search.found.take();
  for (DeclaredVersion& version : versions) link(version, linker);
  if (search.name) {
    const Meant meant = search.name->resolve(linker);
    const auto is_meant = [&](const Linker::Target& target) { return meant.contains(target.id); };
    std::erase_if(versions, [&](const DeclaredVersion& version) {
      return std::ranges::none_of(linker.targets(version.named), is_meant);
    });
  }
  versions = differing(std::move(versions));
  std::erase_if(versions, [](const DeclaredVersion& version) { return !version.is_in_file; });
  Parties parties(linker);
  for (DeclaredVersion& version : versions) {
    for (const auto& [id, found] : search.derived[version.id])
      version.derived.push_back({parties.of(found.second, id), found.second.place});
    std::stable_sort(version.derived.begin(), version.derived.end(),
                     [](const auto& a, const auto& b) { return a.place < b.place; });
  }
  if (versions.empty() && !query.file.empty())
    throw Error("nothing in the exports is declared in a file called " + in_quotes(query.file));
  return with_units<Declaration>(program, std::move(versions));
}

std::vector<Declaration> find_declarations(std::span<const std::string> paths,
                                           const DeclarationQuery& query) {
  Project project(paths);
  return find_declarations(project, query);
}

}  // namespace optree

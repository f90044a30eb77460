// What a header declares, for binding generators.
#include <map>
#include <unordered_map>
#include <utility>

#include "model/text.h"
#include "optree/spell.h"
#include "optree/views.h"
#include "query/gather.h"
#include "query/layout.h"
#include "query/versions.h"

namespace optree {
namespace {

/// Spells types as C does, with the members of those that have no name to go by.
class Definitions {
 public:
  explicit Definitions(const Module& module) : is_cxx_(module.is_cxx()) {
    spelling_ = {.cxx = is_cxx_, .name_of = [this](Type type) { return name_of(type); }};
  }
  Definitions(const Definitions&) = delete;
  Definitions& operator=(const Definitions&) = delete;

  const Spelling& spelling() const { return spelling_; }

  std::string definition(Type type) {
    const Attributes attributes = type.attributes();
    std::string text = std::string(keyword_of(type)) + (attributes.flag(Key::scoped) ? " class" : "");
    if (!type.name().empty()) (text += ' ') += qualified_name(type);
    if (attributes.flag(Key::incomplete)) return text;
    for (const char* separator = " : "; const Attribute item : attributes.items(Key::bases)) {
      const Attributes base = item.record();
      if (base.flag(Key::indirect)) continue;
      text.append(std::exchange(separator, ", ")).append(base.flag(Key::virtual_) ? "virtual " : "");
      text.append(base.text(Key::access)).append(" ").append(name_of(base.type(Key::type)));
    }
    text += " {";
    for (const Attribute item : attributes.items(Key::fields)) {
      const Attributes field = item.record();
      if (field.flag(Key::artificial)) continue;
      text += ' ' + spell_field(field);
      text += field.has(Key::width) ? " : " + std::to_string(field[Key::width].number()) + ';' : ";";
    }
    for (const char* separator = " "; const Attribute item : attributes.items(Key::enumerators)) {
      text.append(std::exchange(separator, ", ")).append(item.record().text(Key::name));
      text.append(" = ").append(item.record().text(Key::value));
    }
    return text + (attributes.flag(Key::is_packed) ? " } __attribute__((packed))" : " }");
  }

 private:
  /// Long types are spelled out up to a total, since `struct { struct {...} a, b; } a, b;` doubles at each
  /// level.
  std::string spell_field(Attributes field) {
    const Type type = field.type(Key::type);
    std::string text = spell(type, field.text(Key::name), spelling_);
    if (text.size() <= longest_spelling || (long_fields_ += text.size()) <= longest_fields) return text;
    return spell(type, field.text(Key::name), {.cxx = is_cxx_});
  }

  std::string_view name_of(Type type) {
    const auto [entry, is_new] = names_.try_emplace(type.id().index);
    if (is_new) {
      entry->second = spell(type, "", {.cxx = is_cxx_});
      if (type.name().empty()) entry->second = definition(type);
    }
    return entry->second;
  }

  static constexpr std::size_t longest_fields = 4 << 20;

  bool is_cxx_;
  Spelling spelling_;
  std::map<std::uint32_t, std::string> names_;
  std::size_t long_fields_ = 0;
};

class UnitDeclarations {
 public:
  UnitDeclarations(QueriedUnit& unit, const DeclarationQuery& query, std::size_t index, bool has_other_units,
                   Gathering<DeclaredVersion>& found)
      : unit_(unit),
        module_(unit.module()),
        query_(query),
        index_(index),
        has_other_units_(has_other_units),
        found_(found),
        definitions_(module_) {}

  void run() {
    const std::vector<bool> is_local = local_types(module_);
    for (const Type type : module_.types()) {
      if (is_declared_type(type) && is_shown(type.location()) && !is_local[type.id().index] &&
          !type.attributes().flag(Key::lambda))
        add_type(type);
    }
    for (const Value global : module_.globals()) {
      const Attributes attributes = global.attributes();
      if (attributes.has(Key::variant) && attributes.has(Key::symbol))
        variant_symbols_[as_written(global).id().index].emplace_back(attributes.text(Key::symbol));
    }
    for (const Value global : module_.globals()) {
      const Attributes attributes = global.attributes();
      const Type owner = attributes.type(Key::class_);
      if (is_shown(global.location()) && as_written(global) == global && !attributes.flag(Key::artificial) &&
          !attributes.flag(Key::implicit) && !attributes.has(Key::function) &&
          !(owner && is_local[owner.id().index]))
        add_global(global);
    }
  }

 private:
  static constexpr std::size_t second_choice = std::size_t{1} << 32;

  bool is_shown(const Location& location) const {
    if (!location) return false;
    if (!query_.file.empty()) return path_ends_with(module_.file(location.file).path, query_.file);
    return query_.all || !module_.in_system_header(location);
  }

  /// Versions with one `subject` look alike, though they may be several entities.
  void add(DeclaredVersion version, const std::string& subject, std::size_t rank) {
    if (version.entity.empty()) version.entity = subject;
    version.rank = rank;
    version.is_cxx = module_.is_cxx();
    std::string key = version.key();
    if (has_other_units_) version.origin = unit_.origin(subject, key);
    found_.add(std::move(key), rank, std::move(version));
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
    const bool is_typedef = type.kind() == TypeKind::typedef_type;
    Declaration declaration{is_typedef ? "typedef" : std::string(keyword_of(type)),
                            type.name().empty() ? "" : std::string(qualified_name(type)),
                            place_of(module_, type.location())};
    declaration.text = is_typedef
                           ? "typedef " + spell(type.wrapped(), declaration.name, definitions_.spelling())
                           : definitions_.definition(type);
    if (const Type target = type.attributes().type(Key::type)) set_type(declaration, target);
    declaration.layout = layout_of(module_, type);
    declaration.is_defined = !declaration.layout->is_incomplete;
    // A record without a name is spelled out wherever it is used.
    if (!declaration.name.empty() || !type.is_record()) {
      const std::string subject = key_of(module_, type.location()) + declaration.kind + declaration.name;
      const std::size_t rank = index_ + (declaration.is_defined ? 0 : second_choice);
      DeclaredVersion version{{std::move(declaration)}};
      if (is_typedef) version.form = version.resolved;
      if (version.is_defined) version.detail = version.text + shape_of(*version.layout);
      if (type.size()) version.measure = std::to_string(*type.size());
      add(std::move(version), subject, rank);
    }
    for (const Attribute item : type.attributes().items(Key::enumerators))
      add_enumerator(type, item.record());
  }

  void add_enumerator(Type type, Attributes enumerator) {
    const std::string_view name = qualified_name(type);
    const std::size_t outer = name.rfind("::");
    std::string scope(outer == std::string_view::npos ? "" : name.substr(0, outer + 2));
    if (type.attributes().flag(Key::scoped)) scope = std::string(name) + "::";
    const Location location = enumerator.has(Key::loc) ? enumerator[Key::loc].location() : type.location();
    Declaration declaration{"enumerator", scope.append(enumerator.text(Key::name)),
                            place_of(module_, location)};
    declaration.value = enumerator.text(Key::value);
    declaration.text = declaration.name + " = " + declaration.value;
    declaration.type = declaration.resolved = spell(type, "", {.cxx = module_.is_cxx()});
    DeclaredVersion version{{declaration}};
    version.form = version.measure = declaration.value;
    add(std::move(version), key_of(module_, location) + declaration.name, index_);
  }

  std::vector<std::string> symbols_of(Value global) {
    const Attributes attributes = global.attributes();
    const std::string_view special = attributes.text(Key::special);
    if (special == "constructor" || special == "destructor") return variant_symbols_[global.id().index];
    for (const Key key : {Key::asm_name, Key::symbol}) {
      if (attributes.has(key)) return {std::string(attributes.text(key))};
    }
    const bool is_plain_variable = global.is(RegisterKind::var_decl) &&
                                   !attributes.has(Key::qualified_name) &&
                                   !attributes.gcc_attribute("abi_tag");
    if (!module_.is_cxx() || attributes.has(Key::language) || is_plain_variable)
      return {std::string(global.name())};
    return {};
  }

  void add_global(Value global) {
    const Attributes attributes = global.attributes();
    Declaration declaration{global.is(RegisterKind::function_decl) ? "function" : "variable",
                            std::string(global.qualified_name()), place_of(module_, global.location()),
                            spell_declaration(global, definitions_.spelling())};
    set_type(declaration, global.type(), attributes.items(Key::parameter_names));
    declaration.linkage = attributes.text(Key::linkage);
    declaration.is_defined = static_cast<bool>(global.definition());
    if (declaration.is_defined && global.type().has_qualifier(Key::const_)) {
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
    const std::size_t rank = index_ + (declaration.is_symbol_unknown ? 2 * second_choice : 0) +
                             (declaration.is_defined ? second_choice : 0);
    DeclaredVersion version{{std::move(declaration)}};
    const Party& party = unit_.party_of(global);
    version.entity = party.identity;
    set_form(version, global.type());
    const std::string subject =
        party.name + (version.linkage == "external" ? "" : key_of(module_, global.location()));
    add(std::move(version), subject, rank);
  }

  QueriedUnit& unit_;
  const Module& module_;
  const DeclarationQuery& query_;
  std::size_t index_;
  bool has_other_units_;
  Gathering<DeclaredVersion>& found_;
  Definitions definitions_;
  std::unordered_map<std::uint32_t, std::string> spelled_;
  std::unordered_map<std::uint32_t, std::string> resolved_;
  std::map<std::uint32_t, std::vector<std::string>> variant_symbols_;
};

}  // namespace

std::vector<Declaration> find_declarations(std::span<const std::string> paths,
                                           const DeclarationQuery& query) {
  Gathering<DeclaredVersion> found;
  const std::vector<std::string> files = find_exports(paths);
  for_each_unit(files, [&](QueriedUnit& unit, std::size_t index) {
    UnitDeclarations(unit, query, index, files.size() > 1, found).run();
  });
  std::vector<Declaration> declarations = with_units<Declaration>(differing(found.take()));
  if (declarations.empty() && !query.file.empty())
    throw Error("nothing in the exports is declared in a file called " + in_quotes(query.file));
  return declarations;
}

}  // namespace optree

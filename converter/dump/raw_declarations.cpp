// Declarations and types.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dump/raw_matcher.h"
#include "optree/stack.h"

namespace optree::dump {
namespace {

bool is_anonymous(std::string_view name) { return name.empty() || name.starts_with(anonymous_prefix); }

std::string number_text(std::optional<std::int64_t> number) { return number ? std::to_string(*number) : ""; }

/// The dump has no name for an operator, only a note that it is one.
bool is_operator(std::string_view name) {
  constexpr std::string_view word = "operator";
  return name == "__conv_op " ||
         (name.starts_with(word) && (name.size() == word.size() || !is_word_character(name[word.size()])));
}

std::string qualifier_letters(unsigned qualifiers) {
  return fmt::format("{}{}{}", qualifiers & Qualified::const_ ? "c" : "",
                     qualifiers & Qualified::volatile_ ? "v" : "",
                     qualifiers & Qualified::restrict_ ? "r" : "");
}

unsigned qualifiers_in(const RawNode& type) {
  const auto has = [&](char letter) { return type.text("qual").find(letter) != std::string_view::npos; };
  return Qualified::const_ * has('c') | Qualified::volatile_ * has('v') | Qualified::restrict_ * has('r');
}

std::string_view code_of(Type type) {
  if (!type) return "void_type";
  return type.is(TypeKind::opaque_type) ? type.layout().text(Key::code) : name_of(type.stripped().kind());
}

}  // namespace

std::string_view RawMatcher::name_in(const RawNode* node) const {
  // A type's name is a declaration, whose name is an identifier.
  for (int step = 0; step < 2 && node && node->kind != "identifier_node"; ++step) node = child(*node, "name");
  if (!node) return {};
  return node->find("strg") || !node->find("note") ? node->text("strg") : "operator";
}

bool RawMatcher::same_name(const RawNode& dumped, std::string_view exported) {
  const std::string_view name = name_in(&dumped);
  if (exported.empty() && is_anonymous(name)) return true;
  // GCC's own names end in a space, which an editor may have taken from the end of a line.
  return (name == "operator" && is_operator(exported)) ||
         same("name", without_trailing_blanks(exported), without_trailing_blanks(name), dumped);
}

bool RawMatcher::declaration(const RawNode& dumped, Value exported) {
  const std::uint32_t identity = exported.id().index;
  const bool is_taken = partners_[dumped.number] != 0;
  if (!pair_up(dumped, identity)) return true;
  // GCC's result may carry the name of the variable that is built in it.
  if (!exported.is(RegisterKind::result_decl) && !same_name(dumped, identifier_of(exported))) return false;
  // Each block that declares a global has a node of its own for it.
  if (is_taken || (!exported.is_global() && !local_nodes_.try_emplace(identity, dumped.number).second))
    return differ("declaration", fmt::format("another {}", dumped.kind), "the same as before", dumped);
  if (!same_entity(dumped, exported)) return false;
  if (exported.is(RegisterKind::label_decl)) return true;
  const bool was_completed = std::exchange(may_be_completed_, exported.is_global());
  const bool has_same_type = type_of(dumped, exported.type());
  may_be_completed_ = was_completed;
  if (!has_same_type || !exported.is(RegisterKind::var_decl)) return has_same_type;
  // GCC revises its own tables, such as vtables, until the unit ends.
  if (exported.attributes().has(Key::special)) return true;
  // A global may get its initializer later, and the export has none for one that is defined elsewhere.
  const RawNode* initializer = child(dumped, "init");
  if (initializer && initializer->kind == "error_mark") initializer = nullptr;
  if (initializer && is_folded_literal(exported)) return decline(folded_literal_cause);
  const Node initial = initializer_of(exported);
  const bool is_outside = exported.is_global() && exported.attributes().text(Key::linkage) != "none";
  return (is_outside && !(initializer && initial)) || node(initializer, initial, dumped);
}

/// Tells apart what shares a name: by line, by symbol and by scope.
bool RawMatcher::same_entity(const RawNode& dumped, Value exported) {
  const Attributes attributes = exported.attributes();
  const bool is_declared_once = !exported.is_global() || attributes.text(Key::linkage) == "none";
  const std::string_view position = dumped.text("srcp");
  if (is_declared_once && exported.location() && !exported.name().empty() && !exported.location().macro &&
      !position.empty()) {
    return same("line of the declaration", std::to_string(exported.location().caret.line),
                position.substr(position.rfind(':') + 1), dumped);
  }
  std::string_view symbol = name_in(child(dumped, "mngl"));
  if (symbol.starts_with('*')) symbol.remove_prefix(1);
  if (!symbol.empty() && attributes.has(Key::symbol))
    return same("symbol", attributes.text(Key::symbol), symbol, dumped);
  const RawNode* scope = child(dumped, "scpe");
  if (const Type owner = attributes.type(Key::class_)) return type(scope, owner, dumped);
  // The export leaves out a library's own inline namespaces.
  const std::string_view inner = scope && scope->kind == "namespace_decl" ? name_in(scope) : "";
  const bool is_named = !inner.empty() && inner != "::" && !inner.starts_with('_');
  const std::string_view outer = attributes.text(Key::namespace_);
  return !is_named || attributes.has(Key::language) || outer.ends_with(inner) ||
         differ("namespace", outer, inner, dumped);
}

/// The dump shows only the first of a block's declarations.
bool RawMatcher::first_declared(const RawNode& block, Op exported) {
  const std::vector<Declared> all = declarations_of(exported);
  const RawNode* dumped = child(block, "vars");
  if (all.empty()) return same("first declaration", "", dumped ? dumped->kind : "", block);
  const auto [value, entry] = all.front();
  if (value) return node(dumped, {Node::Form::declaration, {}, value}, block);
  const std::string_view code = entry.has(Key::code)          ? entry.text(Key::code)
                                : entry.flag(Key::enumerator) ? "const_decl"
                                                              : "type_decl";
  return same("first declaration", code, dumped ? dumped->kind : "", block) &&
         same_name(*dumped, entry.text(Key::name)) &&
         (!entry.has(Key::type) || type_of(*dumped, entry.type(Key::type)));
}

bool RawMatcher::field(const RawNode* dumped, Type record, std::int64_t member, const RawNode& parent) {
  if (!dumped || dumped->kind != "field_decl")
    return differ("code", "field_decl", dumped ? dumped->kind : "", parent);
  if (!pair_up(*dumped, std::uint64_t{record.stripped().id().index} << 32 | member)) return true;
  const Attributes exported = record.fields()[member].record();
  if (!same_name(*dumped, exported.text(Key::name))) return false;
  // A closure may be laid out only after the body of its lambda.
  if (exported.has(Key::offset) && dumped->find("bpos") &&
      !integer(child(*dumped, "bpos"), number_text(exported.number(Key::offset)), *dumped))
    return false;
  // GCC replaces the declared type of a bit-field by one of its width.
  if (exported.has(Key::width))
    return integer(child(*dumped, "size"), number_text(exported.number(Key::width)), *dumped);
  return type_of(*dumped, exported.type(Key::type));
}

bool RawMatcher::type(const RawNode* dumped, const Qualified& exported, const RawNode& parent) {
  const Type whole = exported.type;
  if (!dumped) return differ("type", code_of(whole), "", parent);
  // An operation without a result keeps no type, so any void will do.
  if (!whole) return dumped->kind == "void_cst" || same("type", "void_type", dumped->kind, *dumped);
  if (!pair_up(*dumped, std::uint64_t{exported.qualifiers} << 32 | whole.id().index)) return true;
  if (!same("type", code_of(whole), dumped->kind, *dumped) || !type_name(*dumped, exported)) return false;
  const unsigned qualifiers = qualifiers_in(*dumped);
  if (!whole.is(TypeKind::array_type) && !whole.is_function() &&
      qualifiers != (exported.qualifiers & ~Qualified::atomic))
    return differ("qualifier of the type", qualifier_letters(exported.qualifiers),
                  qualifier_letters(qualifiers), *dumped);
  return type_layout(*dumped, whole) && with_enough_stack([&] { return type_parts(*dumped, exported); });
}

bool RawMatcher::type_name(const RawNode& dumped, const Qualified& exported) {
  const std::string_view name = name_in(&dumped);
  const std::string_view wanted = named_part(exported.type).name();
  // An unnamed class takes the name of its typedef only when that is declared.
  if (name.starts_with(anonymous_prefix) || name == wanted) return true;
  const std::vector<std::string_view> typedefs = context_.lost_names.of(exported);
  if (std::ranges::find(typedefs, name) != typedefs.end()) return true;
  // Declarations of one global may spell its type with different typedefs.
  return may_be_completed_ || differ("name of the type", wanted, name, dumped);
}

/// A type that is complete in the export may not have been so when the function was dumped.
bool RawMatcher::type_layout(const RawNode& dumped, Type exported) {
  const RawNode* size = child(dumped, "size");
  if (exported.is_function() || exported.is_void()) return true;
  if (!size)
    return !exported.size() || exported.is_aggregate() || exported.is(TypeKind::enumeral_type) ||
           differ("size of the type", number_text(exported.size()), "", dumped);
  if (size->kind != "integer_cst")
    return exported.layout().flag(Key::variable) ||
           differ("size of the type", number_text(exported.size()), size->kind, dumped);
  constexpr std::size_t longest_size = 18;
  const bool is_too_large = !exported.size() && raw_integer(*size).size() > longest_size;
  if (!is_too_large && !integer(size, number_text(exported.size()), dumped)) return false;
  if (!may_be_completed_ &&
      !same("alignment of the type", std::to_string(exported.align()), dumped.text("algn"), dumped))
    return false;
  if (dumped.find("prec") &&
      !same("precision of the type", std::to_string(exported.precision()), dumped.text("prec"), dumped))
    return false;
  return !dumped.find("sign") ||
         same("sign of the type", exported.is_signed() ? "signed" : "unsigned", dumped.text("sign"), dumped);
}

bool RawMatcher::type_parts(const RawNode& dumped, const Qualified& exported) {
  const Type whole = exported.type;
  switch (whole.stripped().kind()) {
    case TypeKind::pointer_type: return type(child(dumped, "ptd"), whole.pointee(), dumped);
    case TypeKind::reference_type: return type(child(dumped, "refd"), whole.pointee(), dumped);
    case TypeKind::array_type: return type(child(dumped, "elts"), exported.element(), dumped);
    case TypeKind::offset_type:
      return type(child(dumped, "ptd"), whole.layout().type(Key::type), dumped) &&
             type(child(dumped, "cls"), whole.layout().type(Key::class_), dumped);
    case TypeKind::record_type:
    case TypeKind::union_type: return record(dumped, whole);
    case TypeKind::function_type:
    case TypeKind::method_type: return function_type(dumped, whole);
    default: return true;
  }
}

/// The dump shows only a record's first member, which in C++ need not be a field.
bool RawMatcher::record(const RawNode& dumped, Type exported) {
  const RawNode* first = child(dumped, "flds");
  if (!first || first->kind != "field_decl" || !dumped.find("size")) return true;
  if (exported.fields().empty()) return differ("first field", "", name_in(first), dumped);
  const bool was_completed = std::exchange(may_be_completed_, false);
  const bool agrees = field(first, exported, 0, dumped);
  may_be_completed_ = was_completed;
  return agrees;
}

bool RawMatcher::function_type(const RawNode& dumped, Type exported) {
  if (!type(child(dumped, "retn"), exported.returns(), dumped)) return false;
  const RawNode* rest = child(dumped, "prms");
  if (!rest && may_be_completed_ && !is_cxx_) return true;
  for (const Attribute parameter : exported.parameters()) {
    const RawNode* listed = rest ? child(*rest, "valu") : nullptr;
    Qualified wanted = parameter.type();
    // A parameter's own qualifiers may differ between the declarations of one function.
    if (listed && may_be_completed_) wanted.qualifiers = qualifiers_in(*listed);
    if (!type(listed, wanted, dumped)) return false;
    rest = child(*rest, "chan");
  }
  const bool is_open = exported.layout().flag(Key::variadic) || exported.layout().flag(Key::unprototyped);
  const RawNode* last = rest ? child(*rest, "valu") : nullptr;
  return same("end of the parameters", is_open ? "" : "void_type", last ? last->kind : "", dumped);
}

}  // namespace optree::dump

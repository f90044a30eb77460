#include "emit_c/types.h"

#include <algorithm>

#include "emit_c/flags.h"
#include "emit_c/gcc_attributes.h"
#include "emit_c/literals.h"
#include "optree/spell.h"
#include "optree/stack.h"

namespace optree::emit {
namespace {

std::string words(Qualifiers qualifiers) {
  std::string text;
  append_qualifiers(text, qualifiers, "__restrict");
  return text;
}

bool is_tagged(Type type) {
  return !type.wrapped() && (type.is_record() || type.is(TypeKind::enumeral_type));
}

/// The attributes that only a typedef can give to a type.
std::string own_attributes(Type type) {
  if (is_tagged(type) || !builtin_name(type).empty()) return {};
  const Attributes attributes = type.attributes();
  const Type inner = type.wrapped() ? type.wrapped() : attributes.type(Key::element);
  std::string list = type.wrapped() && is_tagged(type.stripped()) && !attributes.gcc_attribute("may_alias")
                         ? ""
                         : kept_attributes(attributes);
  if (type.kind() == TypeKind::vector_type)
    append_item(list, invoke("vector_size", std::to_string(type.size().value_or(0) / 8)).text);
  const bool is_realigned =
      type.kind() == TypeKind::typedef_type
          ? attributes.has(Key::align)
          : attributes.flag(Key::user_aligned) && (!inner || inner.align() != type.align());
  if (is_realigned) append_item(list, aligned_attribute(type.align()));
  if (attributes.flag(Key::transparent)) append_item(list, "transparent_union");
  if (type.wrapped() && attributes.has(Key::byte_order))
    refuse("a typedef changes the byte order of its type");
  if (attributes.has(Key::address_space)) refuse("a type lies in a named address space");
  return list;
}

bool has_typedef(Type type) {
  if (!builtin_name(type).empty()) return true;
  return !is_variable(type) && (type.kind() == TypeKind::typedef_type || !own_attributes(type).empty());
}

/// Makes one array of unknown length out of all the steps of variable size that follow each other.
void flatten_variable_sizes(Declarator& declarator) {
  auto& steps = declarator.steps;
  if (is_variable(declarator.base.type)) steps.push_back({declarator.base.type});
  steps.erase(std::unique(steps.begin(), steps.end(),
                          [](const auto& outer, const auto& inner) {
                            return is_variable(outer.type) && is_variable(inner.type);
                          }),
              steps.end());
}

}  // namespace

bool is_variable(Type type) {
  // An array without a length is not marked, even if its rows are.
  const bool is_open = type && type.is(TypeKind::array_type) && !type.length();
  return type.layout().flag(Key::variable) || (is_open && type.element().layout().flag(Key::variable));
}

bool is_bit_precise(Type type) { return type && type.is(TypeKind::bitint_type); }

bool is_narrow(Type type) { return type.is_integral() && type.precision() < 32 && !is_bit_precise(type); }

bool is_odd(Type type) {
  return type.is_integral() && type.precision() != type.size() && !is_bit_precise(type) &&
         !(type.is(TypeKind::boolean_type) && !type.is_signed());
}

Type fixed_element(Type type) {
  while (type && is_variable(type)) type = type.element();
  return type;
}

std::string_view builtin_name(Type type) {
  const bool is_arm_vector =
      type.kind() == TypeKind::vector_type && type.attributes().gcc_attribute("Advanced SIMD type");
  return is_arm_vector || type.name().starts_with("__builtin_") ? type.name() : "";
}

Types::Types(const Module& module, Names& names)
    : names_(names),
      pointer_size_(module.unit()[Key::target].record().number(Key::pointer_size).value_or(64)),
      microsoft_layout_(has_flag(module, "-mms-bitfields")),
      entries_(module.types().size()) {
  for (const Type type : module.types()) {
    if (is_tagged(type) && is_variable(type)) mark_bounds(type);
    // typedef struct { ... } point;   becomes   struct point { ... }; typedef struct point point;
    const bool names_anonymous =
        type.kind() == TypeKind::typedef_type && is_tagged(type.wrapped()) && type.wrapped().name().empty();
    if (names_anonymous && entry(type.wrapped()).typedef_name.empty())
      entry(type.wrapped()).typedef_name = type.name();
  }
}

std::string_view Types::integer_name(std::int64_t bits, bool is_signed) const {
  if (bits <= 8) return is_signed ? "signed char" : "unsigned char";
  if (bits <= 16) return is_signed ? "short" : "unsigned short";
  if (bits <= 32) return is_signed ? "int" : "unsigned";
  if (bits <= pointer_size_) return is_signed ? "long" : "unsigned long";
  if (bits <= 64) return is_signed ? "long long" : "unsigned long long";
  if (bits > 128) refuse("an integer has more than 128 bits");
  return is_signed ? "__int128" : "unsigned __int128";
}

std::string_view Types::bit_precise_name(std::int64_t bits, bool is_signed) const {
  return *bit_precise_names_
              .insert((is_signed ? "_BitInt(" : "unsigned _BitInt(") + std::to_string(bits) + ')')
              .first;
}

std::string_view Types::integer_name(Type type) const {
  if (is_bit_precise(type)) return bit_precise_name(type.precision(), type.is_signed());
  const std::string_view name = type.is(TypeKind::integer_type) ? type.stripped().name() : "";
  if (!builtin_name(type.stripped()).empty()) return checked_word(name), name;
  if (is_odd(type)) return is_narrow(type) ? "int" : integer_name(type.precision(), type.is_signed());
  if (type.is(TypeKind::boolean_type) && !type.is_signed()) return "_Bool";
  if (name == "char") return "char";
  if (name.starts_with("long long")) return type.is_signed() ? "long long" : "unsigned long long";
  // It may be as wide as an int, but is another type, and on some targets the type of wide strings.
  if (name.starts_with("long ") && type.size() == pointer_size_)
    return type.is_signed() ? "long" : "unsigned long";
  return integer_name(type.size().value_or(32), type.is_signed());
}

Identity Types::intern(const std::string& key) {
  return identities_.try_emplace(key, static_cast<Identity>(identities_.size() + 1)).first->second;
}

const std::string& Types::key(Type type) {
  type = type.stripped();
  std::string& known = entry(type).key;
  if (!known.empty()) return known;
  return known = with_enough_stack([&]() -> std::string {
           if (!builtin_name(type).empty()) return std::string(type.name());
           // An enum is compatible with the integer type that holds it.
           if (type.is_integral()) return std::string(integer_name(type));
           if (type.is_pointer()) return '*' + qualified_key(type.pointee());
           if (type.is(TypeKind::real_type) || type.is_void()) return std::string(type.name());
           if (!type.element()) return '#' + std::to_string(type.id().index);
           const Type element = is_variable(type) ? fixed_element(type) : type.element();
           return std::string(name_of(type.kind())) +
                  std::to_string(is_variable(type) ? -1 : type.length().value_or(-1)) + ' ' +
                  (element ? qualified_key(element) : "");
         });
}

/// What a pointer points to also differs by its qualifiers, its alignment and what it may alias.
std::string Types::qualified_key(Type type) {
  std::string text = std::to_string(static_cast<std::uint32_t>(identity(type))) + words(qualifiers_of(type));
  for (; type; type = type.wrapped()) text += own_attributes(type);
  return text;
}

std::string Types::declare_writable(Type type, const std::string& name) {
  complete(type);
  return declarator(type, name, 0, const_qualifier);
}

std::string Types::declare_elements(Type type, const std::string& array) {
  const Type element = fixed_element(type);
  const Qualifiers qualifiers = qualifiers_of(type) & ~const_qualifier;
  if (element) return complete(element), declarator(element, array, qualifiers, 0);
  return (qualifiers == 0 ? "char " : words(qualifiers) + " char ") + array;
}

std::string Types::declare_plain(Type type, const std::string& name) {
  return declarator(type, name, 0, all_qualifiers);
}

std::string Types::declare_function(Type type, const std::string& name, Attribute::Range parameter_names) {
  return declare_plain(type.returns(), name + parameters(type, parameter_names));
}

std::string Types::parameters(Type function, Attribute::Range names) {
  if (is_variable(function.returns())) refuse("a function returns a type of variable size");
  const Names::Scope scope(names_);
  std::string list;
  std::size_t index = 0;
  for (const Attribute parameter : function.parameters()) {
    if (is_variable(parameter.type())) refuse("a parameter has a type of variable size");
    const std::string_view name = index < names.size() ? names[index++].text() : "";
    append_item(list, declare(parameter.type(), name.empty() ? "" : names_.claim_local(name)));
    if (list.size() > longest_spelling * function.parameters().size()) refuse("a type is too long to spell");
  }
  if (function.layout().flag(Key::variadic)) append_item(list, "...");
  return list.empty() && !function.layout().flag(Key::unprototyped) ? "(void)" : '(' + list + ')';
}

std::string Types::declarator(Type type, const std::string& name, Qualifiers added, Qualifiers dropped) {
  bool is_named = false;
  Declarator parts(type, {added, dropped, all_qualifiers}, [&](Type each, Qualifiers unwanted) {
    return is_named = has_typedef(each) && (qualifiers_of(each) & unwanted) == 0;
  });
  flatten_variable_sizes(parts);
  std::vector<std::string> steps;
  for (const Declarator::Part& step : parts.steps)
    steps.push_back(step.points() ? '*' + words(step.qualifiers) : suffix_of(step.type));
  const Type base = parts.base.type;
  std::string text =
      words(base.is_function() ? 0 : parts.base.qualifiers & ~(is_named ? qualifiers_of(base) : 0));
  append_word(text, is_named ? typedef_name(base) : is_variable(base) ? "char" : specifier(base));
  parts.write(text, name, [&](std::size_t index) {
    const bool is_word = parts.steps[index].points() || (index == 0 && name.empty());
    is_word ? append_word(text, steps[index]) : void(text += steps[index]);
    return true;
  });
  return text;
}

/// A function's parameters, or an array's length after the definition of its element.
std::string Types::suffix_of(Type step) {
  if (step.is_function()) return with_enough_stack([&] { return parameters(step, Attribute().items()); });
  if (const Type element = is_variable(step) ? fixed_element(step) : step.element()) complete(element);
  return step.length() && !is_variable(step) ? '[' + std::to_string(*step.length()) + ']' : "[]";
}

std::string Types::specifier(Type type) {
  if (is_tagged(type)) return tag(type);
  if (type.is_integral()) return std::string(integer_name(type));
  switch (type.kind()) {
    case TypeKind::void_type: return "void";
    case TypeKind::real_type: return real_suffix(type), std::string(type.name());
    case TypeKind::nullptr_type: return "__typeof__(nullptr)";
    case TypeKind::complex_type: {
      const std::string part = specifier(type.element().stripped());
      // Only GCC's checks for overflow make such a pair, for which C has no type.
      return is_bit_precise(type.element()) ? helper_record("pair", "{ " + part + " real, imag; }")
                                            : "_Complex " + part;
    }
    default: refuse("C has no " + std::string(name_of(type.kind())));
  }
}

/// The declaration of `name` as what a type is made of, without the type's own attributes.
std::string Types::structure(Type type, const std::string& name) {
  if (type.kind() == TypeKind::typedef_type) return declare(type.wrapped(), name);
  if (type.wrapped()) return declarator(type.wrapped(), name, qualifiers_of(type), 0);
  if (type.is_function()) return declare_function(type, name, Attribute().items());
  if (type.is_pointer()) return declare(type.pointee(), '*' + name);
  if (type.kind() == TypeKind::vector_type) {
    if (is_odd(type.element())) refuse("a vector mask has no type in C");
    return specifier(type.element().stripped()) + ' ' + name;
  }
  if (type.kind() != TypeKind::array_type) return specifier(type) + ' ' + name;
  complete(type.element());
  return declare(type.element(), name + '[' + (type.length() ? std::to_string(*type.length()) : "") + ']');
}

const std::string& Types::typedef_name(Type type) {
  std::string& name = entry(type).name;
  if (!name.empty()) return name;
  const bool is_typedef = type.kind() == TypeKind::typedef_type;
  if (!builtin_name(type).empty()) return name = checked_word(type.name());
  std::string wanted(is_typedef ? type.name() : "variant");
  if (type.kind() == TypeKind::vector_type)
    wanted = specifier(type.element().stripped()) + "_x" + std::to_string(type.length().value_or(0));
  const std::string given = names_.claim(wanted);
  const std::string attributes = own_attributes(type);
  if (!attributes.empty()) complete(type);
  const std::string declaration = with_enough_stack([&] { return structure(type, given); });
  // Defining what it is made of may have led back here.
  if (!name.empty()) return name;
  definitions_.push_back({Shape::declaration, "typedef " + declaration + attribute_clause(attributes) + ';'});
  return name = given;
}

std::string Types::unaligned(Type type, std::string_view byte_order) {
  complete(type);
  std::string attributes = "packed, may_alias";
  if (!byte_order.empty()) append_item(attributes, storage_order_attribute(byte_order));
  return helper_record("any_" + (type.is_aggregate() ? "object" : declare_plain(type)),
                       "{ " + declare_writable(type, "value") + "; }" + attribute_clause(attributes));
}

/// The struct with this body, which is defined once.
std::string Types::helper_record(const std::string& wanted_tag, const std::string& body) {
  std::string& name = helper_records_[body];
  if (name.empty()) {
    name = "struct " + tags_.claim(wanted_tag);
    definitions_.push_back({Shape::declaration, name + ' ' + body + ';'});
  }
  return name;
}

Block Types::take_definitions() {
  while (!undefined_.empty()) {
    for (const Type type : std::exchange(undefined_, {})) complete(type);
  }
  return std::exchange(definitions_, {});
}

}  // namespace optree::emit

// GCC keeps each typedef and qualified version of a type as a full copy. Here they wrap the type:
//   const ticks   becomes   qualified_type(const) -> typedef_type(ticks) -> integer_type(unsigned short)
#include "types.h"

#include "cxx.h"
#include "gcc_attributes.h"
#include "numbers.h"
#include "unit.h"

namespace optree::plugin {
namespace {

/// The typedef that `type` is, or is a qualified version of.
tree typedef_of(tree type) {
  tree name = TYPE_NAME(type);
  return name != NULL_TREE && TREE_CODE(name) == TYPE_DECL && DECL_ORIGINAL_TYPE(name) != NULL_TREE
             ? name
             : NULL_TREE;
}

int qualifiers_of(tree type) { return TYPE_QUALS(strip_array_types(type)); }

/// Null if it has none. GCC 14 puts a type in the place of the name of a `hardbool`.
tree identifier_of(tree type) {
  return TYPE_NAME(type) != NULL_TREE && !TYPE_P(TYPE_NAME(type)) ? TYPE_IDENTIFIER(type) : NULL_TREE;
}

/// A type that GCC copied to give it an attribute may have kept the name of a typedef.
std::string_view builtin_name(tree type) {
  while (typedef_of(type) != NULL_TREE && DECL_ORIGINAL_TYPE(typedef_of(type)) != type)
    type = DECL_ORIGINAL_TYPE(typedef_of(type));
  return text_of(identifier_of(type));
}

bool is_tagged(tree type) { return RECORD_OR_UNION_TYPE_P(type) || TREE_CODE(type) == ENUMERAL_TYPE; }

/// Under -fshort-enums, GCC marks each enum as packed.
bool is_declared_packed(tree type) {
  const bool is_short_anyway = TREE_CODE(type) == ENUMERAL_TYPE && flag_short_enums;
  return TYPE_PACKED(type) &&
         (!is_short_anyway || lookup_attribute("packed", TYPE_ATTRIBUTES(type)) != NULL_TREE);
}

}  // namespace

tree variable_bound(tree array) {
  tree bound = TREE_CODE(array) == ARRAY_TYPE && TYPE_DOMAIN(array) != NULL_TREE
                   ? TYPE_MAX_VALUE(TYPE_DOMAIN(array))
                   : NULL_TREE;
  return bound != NULL_TREE && TREE_CODE(bound) != INTEGER_CST ? bound : NULL_TREE;
}

TypeId Types::add(tree type) {
  if (type == error_mark_node)
    return unit_.editor.intern_type(TypeKind::opaque_type,
                                    AttributeBuilder(unit_.editor).text(Key::code, "error_mark").finish());
  const TypeId id = with_enough_stack([&] {
    if (type != TYPE_MAIN_VARIANT(type)) return variant(type);
    if (!is_tagged(type)) return structural(type);
    return defer(type, TREE_CODE(type) == ENUMERAL_TYPE ? TypeKind::enumeral_type
                       : TREE_CODE(type) == RECORD_TYPE ? TypeKind::record_type
                                                        : TypeKind::union_type);
  });
  // C++ lays such an array out later, when its element is complete.
  if (TREE_CODE(type) == ARRAY_TYPE && !COMPLETE_TYPE_P(type) && variable_bound(type) == NULL_TREE &&
      unit_.is_cxx && typedef_of(type) == NULL_TREE)
    return id;
  ids_.put(type, id);
  unit_.keep(type);
  return id;
}

TypeId Types::defer(tree type, TypeKind kind) {
  const TypeId id = unit_.editor.declare_type(kind);
  deferred_.resize(id.index + 1);
  deferred_[id.index] = type;
  return id;
}

TypeId Types::variant(tree type) {
  tree name = typedef_of(type);
  // In C++, the name of a class is also a typedef inside it.
  if (name != NULL_TREE && unit_.is_cxx && DECL_SELF_REFERENCE_P(name)) name = NULL_TREE;
  if (name != NULL_TREE && TREE_TYPE(name) == type) {
    typedefs_[type] = {name, DECL_ORIGINAL_TYPE(name)};
    unit_.keep(name);
    unit_.keep(DECL_ORIGINAL_TYPE(name));
    return defer(type, TypeKind::typedef_type);
  }
  const bool keeps_name = name != NULL_TREE &&
                          TYPE_MAIN_VARIANT(TREE_TYPE(name)) == TYPE_MAIN_VARIANT(type) &&
                          (qualifiers_of(TREE_TYPE(name)) & ~qualifiers_of(type)) == 0;
  // An array's qualifiers are its elements', and a function type's variants differ in more than qualifiers.
  const bool is_fixed_array = TREE_CODE(type) == ARRAY_TYPE && variable_bound(type) == NULL_TREE;
  if (!keeps_name && (is_fixed_array || FUNC_OR_METHOD_TYPE_P(type))) return structural(type);
  tree base = keeps_name ? TREE_TYPE(name) : TYPE_MAIN_VARIANT(type);
  AttributeBuilder attributes(unit_.editor);
  const int added = qualifiers_of(type) & ~qualifiers_of(base);
  attributes.flag(Key::const_, (added & TYPE_QUAL_CONST) != 0)
      .flag(Key::volatile_, (added & TYPE_QUAL_VOLATILE) != 0)
      .flag(Key::restrict_, (added & TYPE_QUAL_RESTRICT) != 0)
      .flag(Key::atomic, (added & TYPE_QUAL_ATOMIC) != 0);
  if (DECODE_QUAL_ADDR_SPACE(added) != 0)
    attributes.number(Key::address_space, DECODE_QUAL_ADDR_SPACE(added));
  add_differences(attributes, type, base);
  if (attributes.empty()) return of(base);
  return unit_.editor.intern_type(TypeKind::qualified_type, attributes.id(Key::type, of(base)).finish());
}

/// What a typedef or variant has that the type that it wraps has not.
void Types::add_differences(AttributeBuilder& attributes, tree type, tree base) {
  if (TYPE_ALIGN(type) != TYPE_ALIGN(base) && (COMPLETE_TYPE_P(type) || TYPE_USER_ALIGN(type))) {
    attributes.number(Key::align, TYPE_ALIGN(type)).flag(Key::user_aligned, TYPE_USER_ALIGN(type));
  }
  if (TYPE_ATTRIBUTES(type) != TYPE_ATTRIBUTES(base))
    attributes.id(Key::attributes, gcc_attributes(unit_, TYPE_ATTRIBUTES(type)));
  if (TREE_CODE(type) == UNION_TYPE)
    attributes.flag(Key::transparent, TYPE_TRANSPARENT_AGGR(type) && !TYPE_TRANSPARENT_AGGR(base));
  if (AGGREGATE_TYPE_P(type) && TYPE_REVERSE_STORAGE_ORDER(type) != TYPE_REVERSE_STORAGE_ORDER(base)) {
    attributes.text(Key::byte_order,
                    (TYPE_REVERSE_STORAGE_ORDER(type) != 0) != (BYTES_BIG_ENDIAN != 0) ? "big" : "little");
  }
}

void Types::add_layout(AttributeBuilder& attributes, tree type) {
  if (const auto size = small_integer(TYPE_SIZE(type))) attributes.number(Key::size, *size);
  if (COMPLETE_TYPE_P(type))
    attributes.number(Key::align, TYPE_ALIGN(type)).flag(Key::user_aligned, TYPE_USER_ALIGN(type));
  if (!AGGREGATE_TYPE_P(type)) return;
  attributes.flag(Key::variable, has_variable_size(type));
  if (TYPE_REVERSE_STORAGE_ORDER(type)) attributes.text(Key::byte_order, BYTES_BIG_ENDIAN ? "little" : "big");
}

void Types::add_integer(AttributeBuilder& attributes, tree type) {
  attributes.number(Key::precision, TYPE_PRECISION(type)).boolean(Key::signed_, !TYPE_UNSIGNED(type));
  const auto add_limit = [&](Key key, tree limit, const wide_int& implied) {
    if (limit == NULL_TREE || TREE_CODE(limit) != INTEGER_CST) return;
    if (wi::to_widest(limit) != widest_int::from(implied, TYPE_SIGN(type)))
      attributes.text(key, decimal(limit));
  };
  add_limit(Key::min, TYPE_MIN_VALUE(type), wi::min_value(type));
  add_limit(Key::max, TYPE_MAX_VALUE(type), wi::max_value(type));
}

void Types::add_function(AttributeBuilder& attributes, tree type) {
  attributes.id(Key::returns, of(TREE_TYPE(type)));
  AttributeBuilder parameters(unit_.editor);
  for (tree entry : Chain{TYPE_ARG_TYPES(type)}) {
    if (!VOID_TYPE_P(TREE_VALUE(entry))) parameters.id(Key::parameters, of(TREE_VALUE(entry)));
  }
  const bool is_open = !prototype_p(type);
  attributes.id(Key::parameters, parameters.finish_list())
      .flag(Key::variadic, stdarg_p(type) || (is_open && unit_.is_cxx))
      .flag(Key::unprototyped, is_open && !unit_.is_cxx);
  if (TREE_CODE(type) == METHOD_TYPE) {
    attributes.id(Key::class_, of(TYPE_METHOD_BASETYPE(type)));
  } else {
    attributes.flag(Key::const_, TYPE_READONLY(type)).flag(Key::volatile_, TYPE_VOLATILE(type));
  }
  if (unit_.is_cxx) add_cxx_function_type(unit_, attributes, type);
}

TypeId Types::array(tree type) {
  AttributeBuilder attributes(unit_.editor);
  attributes.id(Key::element, of(TREE_TYPE(type)))
      .id(Key::attributes, gcc_attributes(unit_, TYPE_ATTRIBUTES(type)));
  add_layout(attributes, type);
  if (variable_bound(type) != NULL_TREE) {
    const TypeId id = unit_.editor.declare_type(TypeKind::array_type);
    unit_.editor.define_type(id, TypeKind::array_type, attributes.flag(Key::variable).finish());
    return id;
  }
  tree highest = TYPE_DOMAIN(type) != NULL_TREE ? TYPE_MAX_VALUE(TYPE_DOMAIN(type)) : NULL_TREE;
  // An array of no elements has no highest index in C, and one of -1 in C++.
  if (highest != NULL_TREE ? integer_all_onesp(highest) : COMPLETE_TYPE_P(type)) {
    attributes.number(Key::length, 0);
  } else if (const auto last = small_integer(highest); last && *last < INT64_MAX) {
    attributes.number(Key::length, *last + 1);
  }
  return unit_.editor.intern_type(TypeKind::array_type, attributes.finish());
}

TypeId Types::structural(tree type) {
  if (TREE_CODE(type) == ARRAY_TYPE) return array(type);
  const TypeKind kind = type_kind_named(get_tree_code_name(TREE_CODE(type))).value_or(TypeKind::opaque_type);
  AttributeBuilder attributes(unit_.editor);
  attributes.id(Key::attributes, gcc_attributes(unit_, TYPE_ATTRIBUTES(type)));
  if (FUNC_OR_METHOD_TYPE_P(type)) {
    add_function(attributes, type);
    return unit_.editor.intern_type(kind, attributes.finish());
  }
  if (const std::string_view name = builtin_name(type); !name.empty()) attributes.text(Key::name, name);
  add_layout(attributes, type);
  if (INTEGRAL_TYPE_P(type)) {
    add_integer(attributes, type);
  } else if (POINTER_TYPE_P(type)) {
    attributes.id(Key::pointee, of(TREE_TYPE(type))).flag(Key::can_alias_all, TYPE_REF_CAN_ALIAS_ALL(type));
    attributes.flag(Key::rvalue, kind == TypeKind::reference_type && TYPE_REF_IS_RVALUE(type));
  } else if (kind == TypeKind::real_type || kind == TypeKind::fixed_point_type) {
    attributes.number(Key::precision, TYPE_PRECISION(type))
        .text(Key::mode, GET_MODE_NAME(TYPE_MODE_RAW(type)));
    if (kind == TypeKind::fixed_point_type)
      attributes.boolean(Key::signed_, !TYPE_UNSIGNED(type)).flag(Key::saturating, TYPE_SATURATING(type));
  } else if (kind == TypeKind::complex_type || kind == TypeKind::vector_type) {
    attributes.id(Key::element, of(TREE_TYPE(type)));
    unsigned HOST_WIDE_INT length = 0;
    if (kind == TypeKind::vector_type && TYPE_VECTOR_SUBPARTS(type).is_constant(&length))
      attributes.number(Key::length, length);
  } else if (kind == TypeKind::offset_type) {
    attributes.id(Key::class_, of(TYPE_OFFSET_BASETYPE(type))).id(Key::type, of(TREE_TYPE(type)));
  } else if (kind == TypeKind::opaque_type) {
    attributes.text(Key::code, get_tree_code_name(TREE_CODE(type)));
  }
  return unit_.editor.intern_type(kind, attributes.finish());
}

tree Types::complete(TypeId id) {
  tree type = id.index < deferred_.size() ? deferred_[id.index] : NULL_TREE;
  if (type == NULL_TREE) return NULL_TREE;
  const TypeKind kind = unit_.module.type(id).kind();
  AttributeBuilder attributes(unit_.editor);
  if (kind == TypeKind::typedef_type) {
    const auto [decl, original] = typedefs_.at(type);
    attributes.id(Key::type, of(original)).id(Key::attributes, attributes_of(unit_, decl));
    add_differences(attributes, type, original);
    add_declaration(attributes, type, decl);
  } else {
    attributes.id(Key::attributes, attributes_of(unit_, type)).flag(Key::is_packed, is_declared_packed(type));
    attributes.flag(Key::incomplete, !COMPLETE_TYPE_P(type));
    add_layout(attributes, type);
    add_declaration(attributes, type, TYPE_STUB_DECL(type));
    kind == TypeKind::enumeral_type ? add_enum(attributes, type) : add_record(attributes, type);
  }
  unit_.editor.define_type(id, kind, attributes.finish());
  return kind == TypeKind::typedef_type ? NULL_TREE : type;
}

void Types::add_declaration(AttributeBuilder& attributes, tree type, tree decl) {
  tree name = identifier_of(type);
  if (name != NULL_TREE && !IDENTIFIER_ANON_P(name)) attributes.text(Key::name, text_of(name));
  if (decl == NULL_TREE) return;
  attributes.id(Key::loc, unit_.locations.point(DECL_SOURCE_LOCATION(decl)));
  if (unit_.is_cxx) {
    add_cxx_type(unit_, attributes, type, decl);
  } else {
    attributes.id(Key::function, unit_.globals.enclosing_function(decl).id());
  }
}

}  // namespace optree::plugin

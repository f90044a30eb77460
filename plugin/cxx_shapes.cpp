// Hashes of trees, templates' own among them, that are equal for equivalent declarations in any unit.
#include "cxx.h"
#include "cxx_identity.h"
#include "gcc_attributes.h"
#include "numbers.h"

namespace optree::plugin {
namespace {

std::uint64_t mix_number(std::uint64_t seed, std::uint64_t number) {
  // Byte by byte, so that a host of the other byte order gives the same.
  std::array<char, sizeof number> bytes{};
  for (std::size_t index = 0; index < bytes.size(); ++index)
    bytes[index] = static_cast<char>(number >> 8 * index);
  return stable_hash({bytes.data(), bytes.size()}, seed);
}

/// By its name, as the numbers of codes change with GCC's version.
std::uint64_t code_shape(tree node) { return stable_hash(get_tree_code_name(TREE_CODE(node))); }

std::uint64_t name_shape(tree name) {
  return name == NULL_TREE || IDENTIFIER_ANON_P(name) ? 0 : stable_hash(text_of(name));
}

}  // namespace

CxxIdentity::Hash CxxIdentity::shapes(Hash seed, std::initializer_list<tree> nodes) {
  for (tree node : nodes) seed = mix_number(seed, shape(node));
  return seed;
}

CxxIdentity::Hash CxxIdentity::shape(tree node) {
  if (node == NULL_TREE) return 0;
  node = tree_strip_any_location_wrapper(node);
  if (TREE_CODE(node) == IDENTIFIER_NODE) return name_shape(node);
  // A lambda in a function's own signature leads back to the function, and finds zero.
  const auto [entry, is_new] = shapes_.try_emplace(node, 0);
  Hash& known = entry->second;
  if (!is_new) return known;
  return known = with_enough_stack([&] {
           return TYPE_P(node)   ? type_shape(node)
                  : DECL_P(node) ? declaration_shape(node)
                                 : expression_shape(node);
         });
}

CxxIdentity::Hash CxxIdentity::parameters_shape(tree function_type) {
  Hash hash = FUNCTION_REF_QUALIFIED(function_type) + 2 * FUNCTION_RVALUE_QUALIFIED(function_type);
  for (tree entry : Chain{TYPE_ARG_TYPES(function_type)})
    hash = shapes(hash, {TYPE_MAIN_VARIANT(TREE_VALUE(entry))});
  return hash;
}

CxxIdentity::Hash CxxIdentity::type_shape(tree type) {
  const Hash own = mix_number(code_shape(type), TREE_CODE(type) == ARRAY_TYPE ? 0 : TYPE_QUALS(type));
  if (FUNC_OR_METHOD_TYPE_P(type)) {
    tree exceptions = flag_noexcept_type ? TYPE_RAISES_EXCEPTIONS(type) : NULL_TREE;
    return shapes(mix_number(own, parameters_shape(type)), {TREE_TYPE(type), exceptions});
  }
  type = TREE_CODE(type) == ARRAY_TYPE ? type : TYPE_MAIN_VARIANT(type);
  if (TYPE_PTRMEMFUNC_P(type)) return shapes(own, {TYPE_PTRMEMFUNC_FN_TYPE_RAW(type)});
  switch (TREE_CODE(type)) {
    case RECORD_TYPE:
    case UNION_TYPE:
    case ENUMERAL_TYPE: return shapes(own, {TYPE_STUB_DECL(type)});
    case BOUND_TEMPLATE_TEMPLATE_PARM:
      return shapes(own, {TEMPLATE_TYPE_PARM_INDEX(type), TYPE_TI_ARGS(type)});
    case TEMPLATE_TYPE_PARM:
    case TEMPLATE_TEMPLATE_PARM: return shapes(own, {TEMPLATE_TYPE_PARM_INDEX(type)});
    case TYPENAME_TYPE: return shapes(own, {TYPE_CONTEXT(type), TYPENAME_TYPE_FULLNAME(type)});
    case UNBOUND_CLASS_TEMPLATE: return shapes(own, {TYPE_CONTEXT(type), TYPE_IDENTIFIER(type)});
    case DECLTYPE_TYPE:
      return shapes(own + DECLTYPE_TYPE_ID_EXPR_OR_MEMBER_ACCESS_P(type), {DECLTYPE_TYPE_EXPR(type)});
    case TYPEOF_TYPE: return shapes(own, {TYPEOF_TYPE_EXPR(type)});
    case TYPE_PACK_EXPANSION: return shapes(own, {PACK_EXPANSION_PATTERN(type)});
    case TYPE_ARGUMENT_PACK: return shapes(own, {ARGUMENT_PACK_ARGS(type)});
    case OFFSET_TYPE: return shapes(own, {TYPE_OFFSET_BASETYPE(type), TREE_TYPE(type)});
    case REFERENCE_TYPE: return shapes(own + TYPE_REF_IS_RVALUE(type), {TREE_TYPE(type)});
    case VECTOR_TYPE: return shapes(own, {TREE_TYPE(type), TYPE_SIZE(type)});
    case ARRAY_TYPE:
      return shapes(own, {TREE_TYPE(type),
                          TYPE_DOMAIN(type) != NULL_TREE ? TYPE_MAX_VALUE(TYPE_DOMAIN(type)) : NULL_TREE});
    case POINTER_TYPE:
    case COMPLEX_TYPE: return shapes(own, {TREE_TYPE(type)});
    default: return shapes(own, {TYPE_NAME(type) != NULL_TREE ? TYPE_IDENTIFIER(type) : NULL_TREE});
  }
}

CxxIdentity::Hash CxxIdentity::declaration_shape(tree decl) {
  if (TREE_CODE(decl) == PARM_DECL)
    return DECL_LANG_SPECIFIC(decl) != nullptr ? mix_number(code_shape(decl), DECL_PARM_INDEX(decl))
                                               : code_shape(decl);
  if (TREE_CODE(decl) == TRANSLATION_UNIT_DECL || decl == global_namespace) return 0;
  if (DECL_FUNCTION_TEMPLATE_P(decl)) return name_shape(DECL_NAME(decl));
  if (DECL_TEMPLATE_TEMPLATE_PARM_P(decl) ||
      (TREE_CODE(decl) == TYPE_DECL && !OVERLOAD_TYPE_P(TREE_TYPE(decl))))
    return shape(TREE_TYPE(decl));
  if (TREE_CODE(decl) == CONST_DECL && DECL_TEMPLATE_PARM_P(decl)) return shape(DECL_INITIAL(decl));
  if (VAR_P(decl) && text_of(DECL_NAME(decl)).starts_with("_ZTA")) return name_shape(DECL_NAME(decl));
  Hash hash = shapes(name_shape(DECL_NAME(decl)), {DECL_CONTEXT(decl)});
  tree template_info = NULL_TREE;
  if (TREE_CODE(decl) == TYPE_DECL) {
    tree type = TREE_TYPE(decl);
    hash = shapes(hash, {TYPE_IDENTIFIER(type), named_after(decl), lambda_scope_of(type)});
    if (CLASS_TYPE_P(type)) template_info = CLASSTYPE_TEMPLATE_INFO(type);
  } else if (VAR_OR_FUNCTION_DECL_P(decl) && DECL_LANG_SPECIFIC(decl) != nullptr && !DECL_THUNK_P(decl)) {
    template_info = DECL_TEMPLATE_INFO(decl);
  }
  if (TREE_CODE(decl) == TYPE_DECL || VAR_P(decl)) hash = mix_number(hash, ordinal_of(decl));
  if (TREE_CODE(decl) == FUNCTION_DECL) hash = mix_number(hash, parameters_shape(TREE_TYPE(decl)));
  if (!is_instance(template_info)) return hash;
  if (TREE_CODE(decl) == FUNCTION_DECL) hash = mix_number(hash, template_shape(TI_TEMPLATE(template_info)));
  return shapes(hash, {innermost_arguments(template_info)});
}

CxxIdentity::Hash CxxIdentity::expression_shape(tree node) {
  Hash hash = code_shape(node);
  switch (TREE_CODE(node)) {
    case INTEGER_CST: return shapes(stable_hash(decimal(node)), {TYPE_MAIN_VARIANT(TREE_TYPE(node))});
    case REAL_CST: return shapes(stable_hash(exact_real(node)), {TYPE_MAIN_VARIANT(TREE_TYPE(node))});
    case COMPLEX_CST: return shapes(hash, {TREE_REALPART(node), TREE_IMAGPART(node)});
    case STRING_CST: return stable_hash(string_text(node), hash);
    case PTRMEM_CST: return shapes(hash, {TREE_TYPE(node), PTRMEM_CST_MEMBER(node)});
    case TEMPLATE_PARM_INDEX:
      return mix_number(mix_number(hash, TEMPLATE_PARM_LEVEL(node)), TEMPLATE_PARM_IDX(node));
    case OVERLOAD: return name_shape(OVL_NAME(node));
    case BASELINK: {
      tree functions = function_set_of(node);
      return OVL_P(functions) ? name_shape(OVL_NAME(functions)) : shape(functions);
    }
    case TRAIT_EXPR:
      return shapes(hash + TRAIT_EXPR_KIND(node), {TRAIT_EXPR_TYPE1(node), TRAIT_EXPR_TYPE2(node)});
    case TREE_LIST: return shapes(hash, {TREE_PURPOSE(node), TREE_VALUE(node), TREE_CHAIN(node)});
    case EXPR_PACK_EXPANSION: return shapes(hash, {PACK_EXPANSION_PATTERN(node)});
    case REQUIRES_EXPR:
      for (tree parameter : Chain{REQUIRES_EXPR_PARMS(node)}) hash = shapes(hash, {TREE_TYPE(parameter)});
      return shapes(hash, {REQUIRES_EXPR_REQS(node)});
    case TREE_VEC:
      for (tree item : items_of(node)) hash = shapes(hash, {item});
      return hash;
    case CONSTRUCTOR:
      for (const constructor_elt& element : elements_of(node))
        hash = shapes(hash, {element.index, element.value});
      return shapes(hash, {TREE_TYPE(node)});
    default: break;
  }
  if (!EXPR_P(node)) return hash;
  // The first operand of a call is the number of its operands.
  for (int index = VL_EXP_CLASS_P(node) ? 1 : 0; index < TREE_OPERAND_LENGTH(node); ++index) {
    tree operand = TREE_OPERAND(node, index);
    // Whether a callee's name finds one function or several depends on what the unit declares before it.
    const bool is_callee = TREE_CODE(node) == CALL_EXPR && index == 1 && operand != NULL_TREE &&
                           DECL_P(operand) && TREE_CODE(operand) == FUNCTION_DECL;
    hash = shapes(hash, {is_callee ? DECL_NAME(operand) : operand});
  }
  return UNARY_CLASS_P(node) ? shapes(hash, {TREE_TYPE(node)}) : hash;
}

CxxIdentity::Hash CxxIdentity::template_parameters_shape(tree pattern) {
  Hash hash = 0;
  for (tree entry : items_of(DECL_INNERMOST_TEMPLATE_PARMS(pattern))) {
    tree parameter = TREE_VALUE(entry);
    hash = mix_number(hash, code_shape(parameter));
    if (TREE_CODE(parameter) == TEMPLATE_DECL) hash = mix_number(hash, template_parameters_shape(parameter));
    if (TREE_CODE(parameter) == PARM_DECL) {
      hash = shapes(hash + TEMPLATE_PARM_PARAMETER_PACK(DECL_INITIAL(parameter)), {TREE_TYPE(parameter)});
    } else if (DECL_P(parameter)) {
      hash += TEMPLATE_TYPE_PARAMETER_PACK(TREE_TYPE(parameter));
    }
  }
  return hash;
}

/// Function templates of one name may differ in any of these, and still give equal arguments and parameters.
CxxIdentity::Hash CxxIdentity::template_shape(tree pattern) {
  const auto [entry, is_new] = template_shapes_.try_emplace(pattern, 0);
  Hash& known = entry->second;
  if (!is_new) return known;
  tree type = TREE_TYPE(pattern);
  return known = shapes(mix_number(template_parameters_shape(pattern), parameters_shape(type)),
                        {TREE_TYPE(type), constraints_of(pattern)});
}

/// A name shows neither the type of an address or a real, nor which pack an argument is in.
CxxIdentity::Hash CxxIdentity::unspelled_arguments(tree template_info) {
  Hash hash = 0;
  const auto add_value = [&](tree argument) {
    if (argument != NULL_TREE && !TYPE_P(argument) && TREE_CODE(argument) != INTEGER_CST)
      hash = shapes(hash, {argument, DECL_P(argument) && !VAR_P(argument) ? NULL_TREE : TREE_TYPE(argument)});
  };
  for (bool follows_pack = false; tree argument : items_of(innermost_arguments(template_info))) {
    if (argument == NULL_TREE || !ARGUMENT_PACK_P(argument)) {
      add_value(argument);
      continue;
    }
    if (std::exchange(follows_pack, true))
      hash = mix_number(hash, TREE_VEC_LENGTH(ARGUMENT_PACK_ARGS(argument)));
    for (tree each : items_of(ARGUMENT_PACK_ARGS(argument))) add_value(each);
  }
  return hash;
}

void CxxIdentity::add_distinction(AttributeBuilder& attributes, tree decl, tree template_info) {
  Hash hash = is_instance(template_info) ? unspelled_arguments(template_info) : 0;
  if (TREE_CODE(decl) == FUNCTION_DECL && is_instance(template_info)) {
    hash = mix_number(hash, template_shape(TI_TEMPLATE(template_info)));
  } else if (tree constraints = TREE_CODE(decl) == FUNCTION_DECL ? constraints_of(decl) : NULL_TREE) {
    hash = shapes(hash, {constraints});
  }
  for (tree scope = CP_DECL_CONTEXT(decl); TREE_CODE(scope) == NAMESPACE_DECL && scope != global_namespace;
       scope = CP_DECL_CONTEXT(scope)) {
    if (is_unspelled_namespace(scope)) hash = shapes(hash, {DECL_NAME(scope)});
  }
  for (tree tag : written_abi_tags(TREE_CODE(decl) == TYPE_DECL ? TREE_TYPE(decl) : decl))
    hash = shapes(hash, {tag});
  // The object of a structured binding or an anonymous union gets its symbol where it is declared.
  if (VAR_P(decl) && DECL_NAME(decl) == NULL_TREE) hash = hash ^ name_shape(DECL_ASSEMBLER_NAME_RAW(decl));
  if (hash != 0) attributes.text(Key::distinction, hex_digits(hash));
}

}  // namespace optree::plugin

// The tree codes of the C++ front end.
#include "converter.h"
#include "cxx.h"
#include "numbers.h"

namespace optree::plugin {
namespace {

/// The block of the function's own braces, if the tree has one.
tree outermost_block(tree function) {
  tree block = DECL_INITIAL(function);
  while (block != NULL_TREE && TREE_CODE(block) == BLOCK && !BLOCK_OUTER_CURLY_BRACE_P(block))
    block = BLOCK_SUBBLOCKS(block);
  return block != NULL_TREE && TREE_CODE(block) == BLOCK ? block : NULL_TREE;
}

/// The method in a slot of a class's vtable.
tree method_in_slot(tree type, std::int64_t slot) {
  if (TYPE_BINFO(type) == NULL_TREE) return NULL_TREE;
  tree entry = chain_index(slot, BINFO_VIRTUALS(TYPE_BINFO(type)));
  tree method = entry != NULL_TREE ? BV_FN(entry) : NULL_TREE;
  while (method != NULL_TREE && DECL_THUNK_P(method)) method = THUNK_TARGET(method);
  return method;
}

/// The constructor that GCC chose for an array's elements. Resolving the overload again would have effects,
/// so this is the one used constructor that takes such an argument; null if there is not exactly one.
tree element_constructor(tree element, tree source) {
  tree found = NULL_TREE;
  for (tree member : Chain{CLASS_TYPE_P(element) ? TYPE_FIELDS(TYPE_MAIN_VARIANT(element)) : NULL_TREE}) {
    if (TREE_CODE(member) != FUNCTION_DECL || !DECL_COMPLETE_CONSTRUCTOR_P(member) || !TREE_USED(member))
      continue;
    tree first = TREE_CHAIN(TYPE_ARG_TYPES(TREE_TYPE(member)));
    const bool needs_nothing =
        first == NULL_TREE || first == void_list_node || TREE_PURPOSE(first) != NULL_TREE;
    const bool copies = first != NULL_TREE && TYPE_REF_P(TREE_VALUE(first)) &&
                        TYPE_MAIN_VARIANT(TREE_TYPE(TREE_VALUE(first))) == TYPE_MAIN_VARIANT(element);
    const bool is_moved = source != NULL_TREE && INDIRECT_REF_P(source) &&
                          TYPE_REF_P(TREE_TYPE(TREE_OPERAND(source, 0))) &&
                          TYPE_REF_IS_RVALUE(TREE_TYPE(TREE_OPERAND(source, 0)));
    if (source == NULL_TREE ? !needs_nothing
                            : !copies || (TYPE_REF_IS_RVALUE(TREE_VALUE(first)) && !is_moved))
      continue;
    if (found != NULL_TREE) return NULL_TREE;
    found = member;
  }
  return found;
}

/// The type that a `throw` throws, which its call of __cxa_throw names through the type's information.
tree thrown_type(tree node) {
  while (TREE_CODE(node) == COMPOUND_EXPR || CONVERT_EXPR_P(node))
    node = TREE_OPERAND(node, TREE_OPERAND_LENGTH(node) - 1);
  if (TREE_CODE(node) != CALL_EXPR || call_expr_nargs(node) != 3) return NULL_TREE;
  tree information = CALL_EXPR_ARG(node, 1);
  while (CONVERT_EXPR_P(information) || TREE_CODE(information) == ADDR_EXPR)
    information = TREE_OPERAND(information, 0);
  return VAR_P(information) && DECL_NAME(information) != NULL_TREE ? TREE_TYPE(DECL_NAME(information))
                                                                   : NULL_TREE;
}

}  // namespace

// The same conditions under which the front end, right after our hook, builds the variable in the result.
void Converter::find_named_result(tree function) {
  if (!unit_.is_cxx || keeps_everything_ || cfun == nullptr || cfun->decl != function ||
      cfun->language == nullptr)
    return;
  tree candidate = current_function_return_value;
  if (candidate == NULL_TREE || candidate == error_mark_node) return;
  tree block = outermost_block(function);
  const bool is_outermost = block != NULL_TREE && chain_member(candidate, BLOCK_VARS(block));
  if (marks_returned_copies) {
    current_->named_result = candidate;
    current_->result_sentinel = current_retval_sentinel;
    current_->is_result_outermost = is_outermost;
  } else if (is_outermost && aggregate_value_p(TREE_TYPE(TREE_TYPE(function)), function)) {
    current_->named_result = candidate;
  }
}

// { Tag t; rest }   becomes   ...construct t...; cleanup_stmt t { do { rest } cleanup { call_expr @~Tag } }
Value Converter::cleanup_statement(tree node, Want want) {
  tree decl = CLEANUP_DECL(node);
  const bool has_object =
      decl != NULL_TREE && (VAR_P(decl) || TREE_CODE(decl) == RESULT_DECL || TREE_CODE(decl) == PARM_DECL);
  if (has_object && DECL_NAME(decl) != NULL_TREE) locate(DECL_SOURCE_LOCATION(decl));
  const Value object = has_object ? variable(decl) : Value();
  const Op op = emit(Kind::cleanup_stmt, wrapper_type(node, want), std::span(&object, object ? 1 : 0));
  const bool follows_label = current_->labels > 0;
  const Op rest = role(op, Kind::do_, CLEANUP_BODY(node), want);
  inside(op, [&] { extend(rest, node); });
  const bool is_result = decl != NULL_TREE && decl == current_->named_result;
  if (is_result && current_->result_sentinel != NULL_TREE &&
      (follows_label || !current_->is_result_outermost)) {
    // Its block can also be left without returning it:   cleanup { if (sentinel) ; else ~Tag(t); }
    cleanup(op, NULL_TREE, "scope", false);
    inside(op, [&] {
      inside(op.last_child(), [&] {
        const Op test = emit(Kind::cond_expr, NULL_TREE, {value(current_->result_sentinel)});
        role(test, Kind::then, NULL_TREE, Want::nothing);
        role(test, Kind::else_, CLEANUP_EXPR(node), Want::nothing);
      });
    });
    return settle(op, want);
  }
  if (!CLEANUP_EH_ONLY(node)) cleanup(op, CLEANUP_EXPR(node), "scope", is_result);
  if (CLEANUP_EH_ONLY(node) || is_result) cleanup(op, CLEANUP_EXPR(node), "exception", false);
  return settle(op, want);
}

void Converter::if_statement(tree node) {
  const Op op = is_consteval_if(node) ? emit(Kind::if_stmt, NULL_TREE, {}, flag(Key::consteval_, true))
                                      : emit(Kind::if_stmt, NULL_TREE, {value(IF_COND(node))},
                                             flag(Key::constexpr_, IF_STMT_CONSTEXPR_P(node)));
  role(op, Kind::then, THEN_CLAUSE(node), Want::nothing);
  role(op, Kind::else_, ELSE_CLAUSE(node), Want::nothing);
}

void Converter::try_block(tree node) {
  const Op op = emit(Kind::try_block, NULL_TREE, {}, flag(Key::function_try, FN_TRY_BLOCK_P(node)));
  role(op, Kind::do_, TRY_STMTS(node), Want::nothing);
  if (CLEANUP_P(node)) return cleanup(op, TRY_HANDLERS(node), "exception", false);
  role(op, Kind::handlers, TRY_HANDLERS(node), Want::nothing);
}

Value Converter::aggregate_init(tree node) {
  const Value place = node == current_->direct_initializer ? current_->objects.back().place
                                                           : convert(AGGR_INIT_EXPR_SLOT(node), Want::place);
  const std::span<const tree> nodes(AGGR_INIT_EXPR_ARGP(node), aggr_init_expr_nargs(node));
  std::vector<Value> values(2 + nodes.size());
  values[0] = callee(AGGR_INIT_EXPR_FN(node));
  values[1] = place;
  arguments(node, nodes, std::span(values).subspan(2));
  const ListId list = attributes()
                          .flag(Key::must_tail, is_tail_initialization(node))
                          .flag(Key::constructor, AGGR_INIT_VIA_CTOR_P(node))
                          .flag(Key::zero_first, AGGR_INIT_ZERO_FIRST(node))
                          .finish();
  return emit(Kind::aggr_init_expr, TREE_TYPE(node), values, list).result();
}

Value Converter::vector_init(tree node) {
  const Value place = node == current_->direct_initializer ? current_->objects.back().place
                                                           : convert(VEC_INIT_EXPR_SLOT(node), Want::place);
  tree source = VEC_INIT_EXPR_INIT(node);
  const bool is_list = source != NULL_TREE && TREE_CODE(source) == CONSTRUCTOR;
  tree constructor = element_constructor(strip_array_types(TREE_TYPE(VEC_INIT_EXPR_SLOT(node))),
                                         is_list ? NULL_TREE : source);
  const ListId list =
      attributes()
          .flag(Key::value_init, VEC_INIT_EXPR_VALUE_INIT(node))
          .id(Key::global, constructor != NULL_TREE ? unit_.globals.of(constructor).id() : ValueId())
          .finish();
  if (source == NULL_TREE) return emit(Kind::vec_init_expr, TREE_TYPE(node), {place}, list).result();
  return emit(Kind::vec_init_expr, TREE_TYPE(node), {place, value(source)}, list).result();
}

Value Converter::virtual_callee(tree node) {
  const Value object = value(OBJ_TYPE_REF_OBJECT(node));
  const Value pointer = value(OBJ_TYPE_REF_EXPR(node));
  const std::int64_t slot = TREE_INT_CST_LOW(OBJ_TYPE_REF_TOKEN(node));
  tree owner = TYPE_MAIN_VARIANT(TYPE_METHOD_BASETYPE(TREE_TYPE(TREE_TYPE(node))));
  const ListId list = attributes().number(Key::slot, slot).id(Key::type, types_.of(owner)).finish();
  tree method = method_in_slot(owner, slot);
  if (method == NULL_TREE) return emit(Kind::obj_type_ref, TREE_TYPE(node), {pointer, object}, list).result();
  return emit(Kind::obj_type_ref, TREE_TYPE(node), {pointer, object, unit_.globals.of(method)}, list)
      .result();
}

Value Converter::member_pointer(tree node) {
  tree member = PTRMEM_CST_MEMBER(node);
  if (TREE_CODE(member) == FUNCTION_DECL)
    return emit(Kind::ptrmem_cst, TREE_TYPE(node), {unit_.globals.of(member)}).result();
  AttributeBuilder list(editor_, unit_.module.attributes(types_.member(member)));
  return emit(Kind::ptrmem_cst, TREE_TYPE(node), {},
              list.id(Key::type, types_.of(DECL_CONTEXT(member))).finish())
      .result();
}

/// The operand is not evaluated, so only its type is kept.
Value Converter::size_query(tree node) {
  tree operand = TREE_OPERAND(node, 0);
  tree type = TYPE_P(operand) ? operand : TREE_TYPE(operand);
  if (TYPE_REF_P(type)) type = TREE_TYPE(type);
  if (has_variable_size(type)) return value(TYPE_SIZE_UNIT(type));
  std::string size =
      TYPE_SIZE_UNIT(type) != NULL_TREE && !FUNC_OR_METHOD_TYPE_P(type) ? decimal(TYPE_SIZE_UNIT(type)) : "1";
  if (TREE_CODE(node) == ALIGNOF_EXPR)
    size = std::to_string(DECL_P(operand) ? DECL_ALIGN_UNIT(operand) : TYPE_ALIGN_UNIT(type));
  return emit(kind_of(node), TREE_TYPE(node), {},
              attributes().text(Key::value, size).id(Key::type, types_.of(type)).finish())
      .result();
}

Value Converter::object_place(std::size_t index) {
  const Object object = current_->objects[index];
  if (object.place) return object.place;
  const Value whole = object_place(index - 1);
  if (TREE_CODE(object.index) == FIELD_DECL) {
    AttributeBuilder list(editor_, unit_.module.attributes(types_.member(object.index)));
    return emit(Kind::component_ref, object.type, {whole},
                list.id(Key::type, types_.of(DECL_CONTEXT(object.index))).finish(), true)
        .result();
  }
  tree position = TREE_CODE(object.index) == RANGE_EXPR ? TREE_OPERAND(object.index, 0) : object.index;
  return emit(Kind::array_ref, object.type, {whole, value(position)}, {}, true).result();
}

Value Converter::innermost_object(tree type, std::size_t first, std::size_t end) {
  for (std::size_t index = end; index-- > first;) {
    if (TYPE_MAIN_VARIANT(current_->objects[index].type) == type) return object_place(index);
  }
  return {};
}

// In   struct A { int i; int j = i; } a{1};   the initializer of j reads a placeholder, which is a itself.
Value Converter::placeholder(tree node) {
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(node));
  Value place;
  const std::size_t count = current_->objects.size();
  // In   int j = A{7, i}.j;   the inner A is no part of the object whose initializer names i.
  if (const auto owner = current_->placeholder_owner) {
    std::size_t end = *owner + 1;
    while (end < count && current_->objects[end].index != NULL_TREE) ++end;
    place = innermost_object(type, *owner, end);
  }
  if (!place) place = innermost_object(type, 0, count);
  // A member that is initialized by a statement of its own has the object as its base.
  for (Value part = current_->objects.empty() ? Value() : current_->objects.back().place;
       !place && part && part.producer(); part = part.producer().operand(0)) {
    const Value whole = part.producer().operand(0);
    if (whole && whole.is_place() && whole.type().id() == types_.of(type)) place = whole;
  }
  if (!place) place = temporary(current_->functions.back().op, types_.of(type), "placeholder_expr");
  return keeps_everything_ ? emit(Kind::placeholder_expr, TREE_TYPE(node), {place}, {}, true).result()
                           : place;
}

/// Returns whether `node` is one of these codes.
bool Converter::cxx(tree node, Want want, Value& result) {
  const auto typed = [&](tree type) {
    return attributes()
        .id(Key::type, type != NULL_TREE && TYPE_P(type) ? types_.of(type) : TypeId())
        .finish();
  };
  switch (TREE_CODE(node)) {
    case EXPR_STMT:
      if (keeps_everything_) {
        result = container(node, EXPR_STMT_EXPR(node), want);
      } else if (EXPR_STMT_EXPR(node) != NULL_TREE) {
        want == Want::nothing ? statement(EXPR_STMT_EXPR(node))
                              : void(result = convert(EXPR_STMT_EXPR(node), want));
      }
      break;
    case STMT_EXPR: result = convert(STMT_EXPR_STMT(node), want); break;
    case BASELINK: result = convert(BASELINK_FUNCTIONS(node), want); break;
    case IF_STMT: if_statement(node); break;
    case CLEANUP_STMT: result = cleanup_statement(node, want); break;
    case TRY_BLOCK: try_block(node); break;
    case HANDLER: container(node, HANDLER_BODY(node), Want::nothing, typed(HANDLER_TYPE(node))); break;
    case MUST_NOT_THROW_EXPR: result = container(node, TREE_OPERAND(node, 0), want); break;
    case THROW_EXPR: {
      const Op op = emit(Kind::throw_expr, TREE_TYPE(node), {}, typed(thrown_type(TREE_OPERAND(node, 0))));
      inside(op, [&] { statement(TREE_OPERAND(node, 0)); });
      result = op.result();
      break;
    }
    case EH_SPEC_BLOCK: {
      AttributeBuilder types(editor_);
      for (tree entry : Chain{EH_SPEC_RAISES(node)}) {
        if (TREE_VALUE(entry) != NULL_TREE) types.id(Key::throws, types_.of(TREE_VALUE(entry)));
      }
      container(node, EH_SPEC_STMTS(node), Want::nothing,
                attributes().id(Key::throws, types.finish_list()).finish());
      break;
    }
    case AGGR_INIT_EXPR: result = aggregate_init(node); break;
    case VEC_INIT_EXPR: result = vector_init(node); break;
    case OBJ_TYPE_REF: result = virtual_callee(node); break;
    case PTRMEM_CST: result = member_pointer(node); break;
    case PLACEHOLDER_EXPR: result = placeholder(node); break;
    case REQUIRES_EXPR:
    case EMPTY_CLASS_EXPR: result = emit(kind_of(node), TREE_TYPE(node)).result(); break;
    case SIZEOF_EXPR:
    case ALIGNOF_EXPR: result = size_query(node); break;
    case TEMPLATE_ID_EXPR: {
      tree pattern = TREE_OPERAND(node, 0);
      result = emit(Kind::template_id_expr, boolean_type_node, {},
                    attributes().text(Key::name, DECL_P(pattern) ? cxx_name(pattern) : "").finish())
                   .result();
      break;
    }
    case USING_STMT:
      emit(Kind::using_stmt, NULL_TREE, {},
           attributes().text(Key::name, text_of(DECL_NAME(USING_STMT_NAMESPACE(node)))).finish());
      break;
    default:
      if (is_reflection(node)) {
        result = reflection(node);
      } else if (const Contract parts = contract_of(node); !parts.kind.empty()) {
        contract(parts);
      } else {
        return false;
      }
  }
  return true;
}

}  // namespace optree::plugin

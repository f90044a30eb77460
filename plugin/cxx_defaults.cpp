// Default arguments and default member initializers.
#include "converter.h"
#include "cxx.h"

namespace optree::plugin {
namespace {

/// A template's are instantiated only for a use, and then GCC does not keep them with the declaration.
bool has_parsed_defaults(tree decl) {
  return DECL_LANG_SPECIFIC(decl) == nullptr ||
         (!DECL_THUNK_P(decl) && DECL_TEMPLATE_INFO(decl) == NULL_TREE);
}

bool is_parsed(tree initial) {
  return initial != NULL_TREE && initial != error_mark_node && initial != void_node &&
         TREE_CODE(initial) != DEFERRED_PARSE;
}

/// The field that a statement of a constructor initializes, if it has a default initializer.
tree initialized_member(tree statement) {
  const auto is_wrapper = [](tree node) {
    return TREE_CODE(node) == CLEANUP_POINT_EXPR || TREE_CODE(node) == EXPR_STMT || CONVERT_EXPR_P(node);
  };
  while (statement != NULL_TREE && is_wrapper(statement)) statement = TREE_OPERAND(statement, 0);
  if (statement == NULL_TREE) return NULL_TREE;
  tree place = TREE_CODE(statement) == INIT_EXPR ? TREE_OPERAND(statement, 0) : NULL_TREE;
  if (TREE_CODE(statement) == CALL_EXPR && CALL_EXPR_FN(statement) != NULL_TREE) {
    tree callee = get_callee_fndecl(statement);
    if (callee != NULL_TREE && DECL_CONSTRUCTOR_P(callee)) place = CALL_EXPR_ARG(statement, 0);
  }
  tree member = NULL_TREE;
  for (; place != NULL_TREE && EXPR_P(place) && TREE_OPERAND_LENGTH(place) > 0;
       place = TREE_OPERAND(place, 0)) {
    if (TREE_CODE(place) == COMPONENT_REF && DECL_INITIAL(TREE_OPERAND(place, 1)) != NULL_TREE)
      member = place;
  }
  return place != NULL_TREE && TREE_CODE(place) == PARM_DECL && DECL_ARTIFICIAL(place) ? member : NULL_TREE;
}

/// Whether a range has room for `field()`, as the range of a written member initializer has.
bool could_name(location_t range, tree field) {
  if (get_start(range) == get_finish(range)) return false;
  const expanded_location start = expand_location(get_start(range));
  const expanded_location finish = expand_location(get_finish(range));
  return from_macro_expansion_at(range) || start.line != finish.line ||
         finish.column - start.column > static_cast<int>(text_of(DECL_NAME(field)).size());
}

}  // namespace

ListId default_argument_indexes(Unit& unit, tree function) {
  AttributeBuilder indexes(unit.editor);
  std::int64_t index = 0;
  for (tree entry : Chain{TYPE_ARG_TYPES(TREE_TYPE(function))}) {
    if (TREE_PURPOSE(entry) != NULL_TREE) indexes.number(Key::default_arguments, index);
    ++index;
  }
  return indexes.finish_list();
}

std::vector<Op> Converter::define_defaults(tree decl) {
  std::vector<Op> defined;
  const auto add = [&](Kind kind, tree initial, AttributeBuilder& list) {
    if (const Op op = define_default(kind, decl, initial, list.finish())) defined.push_back(op);
  };
  if (!has_parsed_defaults(decl)) return defined;
  if (TREE_CODE(decl) == FIELD_DECL) {
    if (!is_parsed(DECL_INITIAL(decl))) return defined;
    AttributeBuilder list(editor_, unit_.module.attributes(types_.member(decl)));
    add(Kind::default_initializer, DECL_INITIAL(decl), list.id(Key::type, types_.of(DECL_CONTEXT(decl))));
  } else if (DECL_NAME(decl) != NULL_TREE && !DECL_CLONED_FUNCTION_P(decl)) {
    std::int64_t index = 0;
    for (tree entry : Chain{TYPE_ARG_TYPES(TREE_TYPE(decl))}) {
      if (is_parsed(TREE_PURPOSE(entry))) {
        add(Kind::default_argument, TREE_PURPOSE(entry),
            attributes().id(Key::global, unit_.globals.of(decl).id()).number(Key::index, index));
      }
      ++index;
    }
  }
  return defined;
}

Op Converter::define_default(Kind kind, tree decl, tree initial, ListId list) {
  Op op;
  define(Position::end_of(unit_.module.root()), [&] {
    current_->is_default = true;
    locate(DECL_SOURCE_LOCATION(decl));
    op = emit(kind, NULL_TREE, {}, list);
    current_->functions.push_back({decl, op});
    inside(op, [&] { yield(convert(initial, Want::initializer)); });
  });
  // What is still a pattern has no operations. The declaration says that it has a default all the same.
  const auto is_opaque = [](Op each) { return each.is(Kind::opaque); };
  if (std::none_of(op.subtree().begin(), op.subtree().end(), is_opaque)) return op;
  editor_.erase(op);
  return {};
}

// f(Point p = {.x = 1})   has   constructor(1), elements [{name "x", index 0}], of an opaque type
Value Converter::braced_list(tree node) {
  AttributeBuilder elements(editor_);
  std::vector<Value> values;
  for (const constructor_elt& element : elements_of(node)) {
    AttributeBuilder entry(editor_);
    if (element.index != NULL_TREE && identifier_p(element.index))
      entry.text(Key::name, text_of(element.index));
    elements.id(Key::elements, entry.number(Key::index, values.size()).finish_record());
    const Value converted = convert(element.value, Want::initializer);
    values.push_back(converted ? converted : opaque(node));
  }
  return constant(Kind::constructor, TREE_TYPE(node),
                  attributes().id(Key::elements, elements.finish_list()).finish(), values);
}

/// Which function `&f` means follows from the parameter's type, and GCC decides that for each call.
Value Converter::overload_set(tree node) {
  while (TREE_CODE(node) == ADDR_EXPR || TREE_CODE(node) == OFFSET_REF)
    node = TREE_OPERAND(node, TREE_CODE(node) == OFFSET_REF ? 1 : 0);
  tree functions = function_set_of(node);
  if (!OVL_P(functions)) return opaque(node);
  return constant(Kind::void_cst, unknown_type_node,
                  attributes()
                      .text(Key::code, "overload")
                      .text(Key::name, declaration_text(OVL_FIRST(functions)))
                      .finish());
}

// GCC gives its copy of a default member initializer the place of the last token before the constructor's
// body.
std::optional<Converter::Relocation> Converter::default_initializer_location(tree statement) const {
  tree member = initialized_member(statement);
  if (member == NULL_TREE) return std::nullopt;
  tree field = TREE_OPERAND(member, 1);
  tree constructor = current_->functions.front().decl;
  const location_t given = EXPR_LOCATION(member);
  const bool is_copy =
      DECL_DEFAULTED_FN(constructor) && DECL_CHAIN(DECL_ARGUMENTS(constructor)) != NULL_TREE &&
      TYPE_REF_P(TREE_TYPE(tree_last(DECL_ARGUMENTS(constructor)))) && !DECL_INHERITED_CTOR(constructor);
  if (is_copy || given == UNKNOWN_LOCATION ||
      (given != DECL_SOURCE_LOCATION(constructor) && could_name(given, field)))
    return std::nullopt;
  return Relocation{given, DECL_SOURCE_LOCATION(field)};
}

}  // namespace optree::plugin

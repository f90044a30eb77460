#include "gcc_attributes.h"

#include "numbers.h"
#include "unit.h"

namespace optree::plugin {
namespace {

/// Appends one argument, or several for the lists and clauses that GCC stores as one.
void add_argument(Unit& unit, AttributeBuilder& arguments, tree value) {
  if (value == NULL_TREE) return;
  value = tree_strip_any_location_wrapper(value);
  if (TREE_CODE(value) == CONST_DECL && DECL_INITIAL(value) != NULL_TREE)
    return add_argument(unit, arguments, DECL_INITIAL(value));
  if (TREE_CODE(value) == TREE_LIST) {
    for (tree entry : Chain{value}) {
      // A number in this place is a note that GCC has made to itself.
      tree label = TREE_PURPOSE(entry);
      if (label != NULL_TREE && TREE_CODE(label) != INTEGER_CST) add_argument(unit, arguments, label);
      add_argument(unit, arguments, TREE_VALUE(entry));
    }
    return;
  }
  AttributeBuilder argument(unit.editor);
  if (TREE_CODE(value) == INTEGER_CST) {
    argument.text(Key::value, decimal(value));
  } else if (TREE_CODE(value) == STRING_CST) {
    argument.text(Key::text, string_text(value));
  } else if (TREE_CODE(value) == IDENTIFIER_NODE) {
    argument.text(Key::name, text_of(value));
  } else if (TYPE_P(value)) {
    argument.id(Key::type, unit.types.of(value));
  } else if (VAR_OR_FUNCTION_DECL_P(value) && unit.globals.is_global(value)) {
    argument.id(Key::global, unit.globals.of(value).id());
  } else if (DECL_P(value)) {
    argument.text(Key::name, text_of(DECL_NAME(value)));
  } else if (TREE_CODE(value) == OMP_CLAUSE) {
    argument.text(Key::name, omp_clause_code_name[OMP_CLAUSE_CODE(value)]);
  } else {
    argument.text(Key::name, get_tree_code_name(TREE_CODE(value)));
  }
  arguments.id(Key::arguments, argument.finish_record());
  // A clause or expression is its name, followed by its operands.
  if (TREE_CODE(value) == OMP_CLAUSE) {
    for (int index = 0; index < omp_clause_num_ops[OMP_CLAUSE_CODE(value)]; ++index)
      add_argument(unit, arguments, OMP_CLAUSE_OPERAND(value, index));
    add_argument(unit, arguments, OMP_CLAUSE_CHAIN(value));
  } else if (EXPR_P(value)) {
    for (int index = 0; index < TREE_OPERAND_LENGTH(value); ++index) {
      with_enough_stack([&] { add_argument(unit, arguments, TREE_OPERAND(value, index)); });
    }
  }
}

/// GCC merges all the ways of turning sanitizers off into one mask.
void add_sanitizers(Unit& unit, AttributeBuilder& arguments, std::uint64_t mask) {
  // Groups, such as "undefined", stand for their members.
  std::vector<const sanitizer_opts_s*> known;
  for (const sanitizer_opts_s* each = sanitizer_opts; each->name != nullptr; ++each) known.push_back(each);
  std::stable_sort(known.begin(), known.end(), [](const auto* a, const auto* b) {
    return popcount_hwi(a->flag) > popcount_hwi(b->flag);
  });
  for (std::uint64_t left = mask; const sanitizer_opts_s* each : known) {
    // The attribute `no_sanitize_address` sets only the bit that both address sanitizers share.
    const std::uint64_t needed =
        std::string_view(each->name) == "address" ? std::uint64_t{SANITIZE_ADDRESS} : each->flag;
    if ((needed & mask) != needed || (each->flag & left) == 0) continue;
    left &= ~std::uint64_t{each->flag};
    arguments.id(Key::arguments, AttributeBuilder(unit.editor).text(Key::text, each->name).finish_record());
  }
}

void add_attribute(Unit& unit, AttributeBuilder& attributes, tree entry, tree subject = NULL_TREE) {
  tree name = TREE_PURPOSE(entry);
  if (name == NULL_TREE) return;
  AttributeBuilder attribute(unit.editor);
  AttributeBuilder arguments(unit.editor);
  if (TREE_CODE(name) == TREE_LIST) {
    if (TREE_PURPOSE(name) != NULL_TREE) attribute.text(Key::namespace_, text_of(TREE_PURPOSE(name)));
    name = TREE_VALUE(name);
  }
  tree value = TREE_VALUE(entry);
  if (value != NULL_TREE && TREE_CODE(value) == INTEGER_CST && text_of(name) == "no_sanitize") {
    add_sanitizers(unit, arguments, TREE_INT_CST_LOW(value));
  } else if (subject != NULL_TREE && value != NULL_TREE && unit.is_cxx && text_of(name) == "abi_tag") {
    for (tree tag : written_abi_tags(subject)) add_argument(unit, arguments, tag);
    if (arguments.empty()) return;
  } else {
    add_argument(unit, arguments, value);
  }
  attribute.text(Key::name, text_of(name)).id(Key::arguments, arguments.finish_list());
  attributes.id(Key::attributes, attribute.finish_record());
}

tree list_of(tree subject) { return TYPE_P(subject) ? TYPE_ATTRIBUTES(subject) : DECL_ATTRIBUTES(subject); }

tree abi_tags_of(tree subject) {
  tree attribute = lookup_attribute("abi_tag", list_of(subject));
  return attribute != NULL_TREE ? TREE_VALUE(attribute) : NULL_TREE;
}

/// For GCC's walk over a type: the class, enum or scope of one that has the tag `wanted`.
tree find_tagged(tree* part, int*, void* wanted) {
  for (tree scope = OVERLOAD_TYPE_P(*part) ? *part : NULL_TREE; scope != NULL_TREE;
       scope = get_containing_scope(scope)) {
    for (tree tag : Chain{abi_tags_of(scope)}) {
      if (string_text(TREE_VALUE(tag)) == string_text(static_cast<tree>(wanted))) return scope;
    }
  }
  return NULL_TREE;
}

ListId own_attributes(Unit& unit, tree subject, bool with_notes) {
  if (!has_attributes(subject)) return {};
  tree list = list_of(subject);
  AttributeBuilder attributes(unit.editor);
  for (tree entry : Chain{list}) {
    const bool is_note = TREE_PURPOSE(entry) == NULL_TREE ||
                         text_of(get_attribute_name(entry)).find(' ') != std::string_view::npos;
    if (with_notes || !is_note) add_attribute(unit, attributes, entry, subject);
  }
  // These are in the list only if they have a message.
  const auto add_flag = [&](const char* name, bool is_set) {
    if (is_set && lookup_attribute(name, list) == NULL_TREE)
      attributes.id(Key::attributes, AttributeBuilder(unit.editor).text(Key::name, name).finish_record());
  };
  add_flag("deprecated", TREE_DEPRECATED(subject));
  add_flag("unavailable", is_unavailable(subject));
  return attributes.finish_list();
}

}  // namespace

std::string_view string_text(tree string) {
  const std::string_view bytes(TREE_STRING_POINTER(string), TREE_STRING_LENGTH(string));
  return bytes.ends_with('\0') ? bytes.substr(0, bytes.size() - 1) : bytes;
}

ListId gcc_attributes(Unit& unit, tree list) {
  if (list == NULL_TREE) return {};
  AttributeBuilder attributes(unit.editor);
  for (tree entry : Chain{list}) add_attribute(unit, attributes, entry);
  return attributes.finish_list();
}

bool has_attributes(tree subject) {
  return list_of(subject) != NULL_TREE || TREE_DEPRECATED(subject) || is_unavailable(subject);
}

// GCC adds the tags of a function's result or a variable's type, but only when it mangles the name.
std::vector<tree> written_abi_tags(tree subject) {
  std::vector<tree> tags;
  for (tree tag : Chain{abi_tags_of(subject)}) {
    tree type = VAR_OR_FUNCTION_DECL_P(subject) ? TREE_TYPE(subject) : NULL_TREE;
    if (type != NULL_TREE && FUNC_OR_METHOD_TYPE_P(type)) type = TREE_TYPE(type);
    if (!is_tag_of_argument(tag) &&
        cp_walk_tree_without_duplicates(&type, find_tagged, TREE_VALUE(tag)) == NULL_TREE)
      tags.push_back(TREE_VALUE(tag));
  }
  return tags;
}

ListId attributes_of(Unit& unit, tree subject) { return own_attributes(unit, subject, true); }

ListId written_attributes_of(Unit& unit, tree subject) { return own_attributes(unit, subject, false); }

}  // namespace optree::plugin

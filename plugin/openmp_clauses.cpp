// The clauses of OpenMP and OpenACC directives:
//   reduction(+ : sum)    becomes   omp_clause sum, clause "reduction", operator "+"
//   map(to : a[0:n])      becomes   omp_clause a[0], modifiers ["to"] { part "size" { ...; yield } }
#include "converter.h"
#include "openmp_modifiers.h"

namespace optree::plugin {
namespace {

/// The name of a clause's operand after the first.
std::string part_name(tree clause, int index) {
  const auto pick = [&](std::initializer_list<const char*> names) {
    return static_cast<std::size_t>(index) <= names.size() ? std::string(names.begin()[index - 1])
                                                           : std::to_string(index);
  };
  switch (OMP_CLAUSE_CODE(clause)) {
    case OMP_CLAUSE_REDUCTION:
    case OMP_CLAUSE_TASK_REDUCTION:
    case OMP_CLAUSE_IN_REDUCTION: return pick({"init", "merge", "placeholder", "item_placeholder"});
    case OMP_CLAUSE_LASTPRIVATE: return pick({"statement"});
    case OMP_CLAUSE_LINEAR: return pick({"step", "statement"});
    case OMP_CLAUSE_ALIGNED: return pick({"alignment"});
    case OMP_CLAUSE_ALLOCATE: return pick({"allocator", "alignment"});
    case OMP_CLAUSE_FROM:
    case OMP_CLAUSE_TO:
    case OMP_CLAUSE_MAP:
    case OMP_CLAUSE__CACHE_:
      return pick({"size", "iterator"});
      OPTREE_SINCE_15(case OMP_CLAUSE_INIT : return pick({"prefer_type"});)
      OPTREE_SINCE_16(case OMP_CLAUSE_USES_ALLOCATORS : return pick({"memspace", "traits"});)
      OPTREE_SINCE_16(case OMP_CLAUSE__MAPPER_BINDING_ : return pick({"item", "mapper"});)
    case OMP_CLAUSE_GANG: return pick({"static"});
    case OMP_CLAUSE_NUM_TEAMS: return pick({"lower"});
    default: return pick({});
  }
}

/// Whether the first operand is a variable or array section, and not a value.
bool names_object(tree clause) { return OMP_CLAUSE_CODE(clause) < OMP_CLAUSE_GANG; }

bool is_iterator_list(tree list) {
  return TREE_PURPOSE(list) != NULL_TREE && TREE_CODE(TREE_PURPOSE(list)) == TREE_VEC;
}

}  // namespace

void Converter::clause_part(Op owner, std::string_view name, tree node) {
  if (node == NULL_TREE || node == error_mark_node) return;
  if (TREE_CODE(node) == TREE_VEC) {
    static constexpr std::array<std::string_view, 4> names = {"iterator", "begin", "end", "step"};
    for (tree iterator : Chain{node}) {
      for (std::size_t index = 0; index < names.size(); ++index)
        clause_part(owner, names[index], TREE_VEC_ELT(iterator, index));
    }
  } else if (TREE_CODE(node) == TREE_LIST && is_iterator_list(node)) {
    clause_part(owner, name, TREE_PURPOSE(node));
    clause_part(owner, name, TREE_VALUE(node));
  } else if (TREE_CODE(node) == TREE_LIST) {
    for (tree entry : Chain{node}) {
      clause_part(owner, name, TREE_VALUE(entry));
      clause_part(owner, TREE_PUBLIC(entry) ? "negative_offset" : "offset", TREE_PURPOSE(entry));
    }
  } else {
    const bool is_statement = is_void(node) || name == "init" || name == "merge" || name == "statement";
    const bool is_object = name == "item" || name == "iterator" || name.ends_with("placeholder");
    inside(owner, [&] {
      inside(emit_unlocated(Kind::part, {}, {}, attributes().text(Key::name, name).finish()), [&] {
        is_statement ? statement(node) : yield(convert(node, is_object ? Want::place : Want::value));
      });
    });
  }
}

void Converter::clause(tree node) {
  const int count = omp_clause_num_ops[OMP_CLAUSE_CODE(node)];
  tree first =
      count > 0 && OMP_CLAUSE_OPERAND(node, 0) != error_mark_node ? OMP_CLAUSE_OPERAND(node, 0) : NULL_TREE;
  const bool is_list = first != NULL_TREE && TREE_CODE(first) == TREE_LIST;
  const Here outer = here_;
  locate(OMP_CLAUSE_LOCATION(node));
  const Value operand = first != NULL_TREE && !is_list
                            ? convert(first, names_object(node) ? Want::place : Want::value)
                            : Value();
  AttributeBuilder list(editor_);
  for (const std::string& word : clause_modifiers(node)) list.text(Key::modifiers, word);
  const ListId modifiers = list.finish_list();
  list.text(Key::clause, omp_clause_code_name[OMP_CLAUSE_CODE(node)]).id(Key::modifiers, modifiers);
  if (const std::string_view symbol = reduction_operator(node); !symbol.empty())
    list.text(Key::operator_, symbol);
  const Op op = emit(Kind::omp_clause, NULL_TREE, std::span(&operand, operand ? 1 : 0), list.finish());
  if (is_list) clause_part(op, "item", first);
  for (int index = 1; index < count; ++index)
    clause_part(op, part_name(node, index), OMP_CLAUSE_OPERAND(node, index));
  // The functions with which each thread makes, ends and copies its own object of a class.
  if (tree members = TREE_TYPE(node); members != NULL_TREE && TREE_CODE(members) == TREE_VEC) {
    static constexpr std::array<std::string_view, 3> names = {"constructor", "destructor", "assignment"};
    for (std::size_t index = 0; index < names.size(); ++index)
      clause_part(op, names[index], TREE_VEC_ELT(members, index));
  }
  here_ = outer;
}

void Converter::clauses(Op owner, tree first) {
  inside(owner, [&] {
    inside(emit_unlocated(Kind::clauses), [&] {
      for (tree node = first; node != NULL_TREE; node = OMP_CLAUSE_CHAIN(node)) clause(node);
    });
  });
}

}  // namespace optree::plugin

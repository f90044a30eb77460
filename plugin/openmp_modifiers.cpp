// What a clause keeps in flags and enums, as words.
#include "openmp_modifiers.h"

namespace optree::plugin {
namespace {

class Words {
 public:
  void add(std::string_view word, bool applies = true) {
    if (applies && !word.empty()) words_.emplace_back(word);
  }
  /// A value that this version has no word for is kept as its number.
  void pick(unsigned index, std::initializer_list<std::string_view> names) {
    index < names.size() ? add(names.begin()[index]) : add(std::to_string(index));
  }
  std::vector<std::string> take() { return std::move(words_); }

 private:
  std::vector<std::string> words_;
};

std::string map_kind(tree clause) {
  static constexpr std::pair<gomp_map_kind, std::string_view> names[] = {
      {GOMP_MAP_ALLOC, "alloc"},
      {GOMP_MAP_TO, "to"},
      {GOMP_MAP_FROM, "from"},
      {GOMP_MAP_TOFROM, "tofrom"},
      {GOMP_MAP_POINTER, "pointer"},
      {GOMP_MAP_TO_PSET, "to_pset"},
      {GOMP_MAP_FORCE_PRESENT, "force_present"},
      {GOMP_MAP_DELETE, "delete"},
      {GOMP_MAP_FORCE_DEVICEPTR, "force_deviceptr"},
      {GOMP_MAP_DEVICE_RESIDENT, "device_resident"},
      {GOMP_MAP_LINK, "link"},
      {GOMP_MAP_IF_PRESENT, "if_present"},
      {GOMP_MAP_FIRSTPRIVATE, "firstprivate"},
      {GOMP_MAP_FORCE_ALLOC, "force_alloc"},
      {GOMP_MAP_FORCE_TO, "force_to"},
      {GOMP_MAP_FORCE_FROM, "force_from"},
      {GOMP_MAP_FORCE_TOFROM, "force_tofrom"},
      {GOMP_MAP_ALWAYS_TO, "always_to"},
      {GOMP_MAP_ALWAYS_FROM, "always_from"},
      {GOMP_MAP_ALWAYS_TOFROM, "always_tofrom"},
      // clang-format off
      OPTREE_SINCE_14(
      {GOMP_MAP_PRESENT_ALLOC, "present_alloc"},
      {GOMP_MAP_PRESENT_TO, "present_to"},
      {GOMP_MAP_PRESENT_FROM, "present_from"},
      {GOMP_MAP_PRESENT_TOFROM, "present_tofrom"},
      {GOMP_MAP_ALWAYS_PRESENT_TO, "always_present_to"},
      {GOMP_MAP_ALWAYS_PRESENT_FROM, "always_present_from"},
      {GOMP_MAP_ALWAYS_PRESENT_TOFROM, "always_present_tofrom"},)
      OPTREE_SINCE_16(
      {GOMP_MAP_UNSET, "unset"},
      {GOMP_MAP_PUSH_MAPPER_NAME, "push_mapper_name"},
      {GOMP_MAP_POP_MAPPER_NAME, "pop_mapper_name"},)
      // clang-format on
      {GOMP_MAP_STRUCT, "struct"},
      {GOMP_MAP_ALWAYS_POINTER, "always_pointer"},
      {GOMP_MAP_RELEASE, "release"},
      {GOMP_MAP_ATTACH, "attach"},
      {GOMP_MAP_DETACH, "detach"},
      {GOMP_MAP_FORCE_DETACH, "force_detach"},
      {GOMP_MAP_FIRSTPRIVATE_POINTER, "firstprivate_pointer"},
      {GOMP_MAP_FIRSTPRIVATE_REFERENCE, "firstprivate_reference"},
      {GOMP_MAP_ATTACH_DETACH, "attach_detach"}};
  for (const auto& [kind, name] : names) {
    if (kind == OMP_CLAUSE_MAP_KIND(clause)) return std::string(name);
  }
  return std::to_string(OMP_CLAUSE_MAP_KIND(clause));
}

/// The directive that an `if` clause is limited to.
std::string_view if_modifier(tree clause) {
  const tree_code code = OMP_CLAUSE_IF_MODIFIER(clause);
  if (code == ERROR_MARK) return {};
  return code == VOID_CST
             ? "cancel"
             : std::string_view(get_tree_code_name(code)).substr(std::string_view("omp_").size());
}

void add_kinds(Words& words, tree clause) {
  switch (OMP_CLAUSE_CODE(clause)) {
    case OMP_CLAUSE_SCHEDULE:
      words.add("monotonic", (OMP_CLAUSE_SCHEDULE_KIND(clause) & OMP_CLAUSE_SCHEDULE_MONOTONIC) != 0);
      words.add("nonmonotonic", (OMP_CLAUSE_SCHEDULE_KIND(clause) & OMP_CLAUSE_SCHEDULE_NONMONOTONIC) != 0);
      words.add("simd", OMP_CLAUSE_SCHEDULE_SIMD(clause));
      return words.pick(OMP_CLAUSE_SCHEDULE_KIND(clause) & OMP_CLAUSE_SCHEDULE_MASK,
                        {"static", "dynamic", "guided", "auto", "runtime"});
    case OMP_CLAUSE_DIST_SCHEDULE: return words.add("static");
    case OMP_CLAUSE_DEFAULT:
      return words.pick(OMP_CLAUSE_DEFAULT_KIND(clause),
                        {"", "shared", "none", "private", "firstprivate", "present"});
    case OMP_CLAUSE_DEFAULTMAP:
      words.pick(OMP_CLAUSE_DEFAULTMAP_BEHAVIOR(clause) / OMP_CLAUSE_DEFAULTMAP_ALLOC,
                 {"", "alloc", "to", "from", "tofrom", "firstprivate", "none", "default", "present"});
      return words.pick(OMP_CLAUSE_DEFAULTMAP_CATEGORY(clause),
                        {"", OPTREE_SINCE_14("all", ) "scalar", "aggregate", "allocatable", "pointer"});
    case OMP_CLAUSE_DEPEND:
      return words.pick(OMP_CLAUSE_DEPEND_KIND(clause),
                        {"in", "out", "inout", "mutexinoutset",
                         OPTREE_BEFORE_13("source", "sink", ) OPTREE_SINCE_13("inoutset", ) "depobj"});
      OPTREE_SINCE_13(case OMP_CLAUSE_DOACROSS
                      : return words.pick(OMP_CLAUSE_DOACROSS_KIND(clause), {"source", "sink"});)
    case OMP_CLAUSE_MAP: return words.add(map_kind(clause));
    case OMP_CLAUSE_PROC_BIND:
      return words.pick(OMP_CLAUSE_PROC_BIND_KIND(clause), {"false", "true", "master", "close", "spread"});
    case OMP_CLAUSE_DEVICE_TYPE:
      return words.pick(OMP_CLAUSE_DEVICE_TYPE_KIND(clause), {"", "host", "nohost", "any"});
    case OMP_CLAUSE_LINEAR: return words.pick(OMP_CLAUSE_LINEAR_KIND(clause), {"", "ref", "val", "uval"});
    case OMP_CLAUSE_BIND: return words.pick(OMP_CLAUSE_BIND_KIND(clause), {"teams", "parallel", "thread"});
    case OMP_CLAUSE_IF: return words.add(if_modifier(clause));
    default: return;
  }
}

void add_flags(Words& words, tree clause) {
  switch (OMP_CLAUSE_CODE(clause)) {
    case OMP_CLAUSE_REDUCTION:
      words.add("task", OMP_CLAUSE_REDUCTION_TASK(clause));
      return words.add("inscan", OMP_CLAUSE_REDUCTION_INSCAN(clause));
    case OMP_CLAUSE_DEPEND: return words.add("omp_all_memory", OMP_CLAUSE_DECL(clause) == null_pointer_node);
    case OMP_CLAUSE_LASTPRIVATE: return words.add("conditional", OMP_CLAUSE_LASTPRIVATE_CONDITIONAL(clause));
    case OMP_CLAUSE_FIRSTPRIVATE: return words.add("implicit", OMP_CLAUSE_FIRSTPRIVATE_IMPLICIT(clause));
    case OMP_CLAUSE_ORDER:
      OPTREE_SINCE_12(words.add("unconstrained", OMP_CLAUSE_ORDER_UNCONSTRAINED(clause));)
      OPTREE_SINCE_12(words.add("reproducible", OMP_CLAUSE_ORDER_REPRODUCIBLE(clause));)
      return words.add("concurrent");
      // clang-format off
    OPTREE_SINCE_12(
    case OMP_CLAUSE_MAP:
      OPTREE_SINCE_14(words.add("readonly", OMP_CLAUSE_MAP_READONLY(clause));)
      return words.add("implicit", OMP_CLAUSE_MAP_IMPLICIT(clause));
    case OMP_CLAUSE_DEVICE: return words.add("ancestor", OMP_CLAUSE_DEVICE_ANCESTOR(clause));
    case OMP_CLAUSE_GRAINSIZE: return words.add("strict", OMP_CLAUSE_GRAINSIZE_STRICT(clause));
    case OMP_CLAUSE_NUM_TASKS: return words.add("strict", OMP_CLAUSE_NUM_TASKS_STRICT(clause));)
    OPTREE_SINCE_14(
    case OMP_CLAUSE_TO:
    case OMP_CLAUSE_FROM: return words.add("present", OMP_CLAUSE_MOTION_PRESENT(clause));
    case OMP_CLAUSE__CACHE_: return words.add("readonly", OMP_CLAUSE__CACHE__READONLY(clause));)
    OPTREE_SINCE_15(
    case OMP_CLAUSE_INIT:
      words.add("target", OMP_CLAUSE_INIT_TARGET(clause));
      return words.add("targetsync", OMP_CLAUSE_INIT_TARGETSYNC(clause));)
    OPTREE_SINCE_16(
    case OMP_CLAUSE_DYN_GROUPPRIVATE:
      return words.pick(OMP_CLAUSE_DYN_GROUPPRIVATE_KIND(clause), {"", "abort", "default_mem", "null"});)
      // clang-format on
    default: return;
  }
}

}  // namespace

std::vector<std::string> clause_modifiers(tree clause) {
  Words words;
  add_kinds(words, clause);
  add_flags(words, clause);
  return words.take();
}

std::string_view reduction_operator(tree clause) {
  if (OMP_CLAUSE_CODE(clause) < OMP_CLAUSE_REDUCTION || OMP_CLAUSE_CODE(clause) > OMP_CLAUSE_IN_REDUCTION)
    return {};
  if (OMP_CLAUSE_REDUCTION_PLACEHOLDER(clause) != NULL_TREE) return "user";
  switch (OMP_CLAUSE_REDUCTION_CODE(clause)) {
    case PLUS_EXPR: return "+";
    case MINUS_EXPR: return "-";
    case MULT_EXPR: return "*";
    case BIT_AND_EXPR: return "&";
    case BIT_IOR_EXPR: return "|";
    case BIT_XOR_EXPR: return "^";
    case TRUTH_ANDIF_EXPR: return "&&";
    case TRUTH_ORIF_EXPR: return "||";
    case MIN_EXPR: return "min";
    case MAX_EXPR: return "max";
    default: return "user";
  }
}

}  // namespace optree::plugin

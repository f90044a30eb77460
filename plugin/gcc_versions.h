// All that differs between GCC 11 and 16. Only gcc.h includes this.
#pragma once

#if BUILDING_GCC_VERSION >= 11003
OPTREE_WEAK(coro_get_actor_function);
OPTREE_WEAK(coro_get_ramp_function);
#endif

#if BUILDING_GCC_MAJOR >= 16
#include "cp/contracts.h"
OPTREE_WEAK(get_evaluation_semantic);
#endif

namespace optree::plugin {

/// Whether a class has an ABI tag only from a template argument. GCC 16 renamed the macro for this flag.
inline bool is_tag_of_argument(tree tag) { return TREE_LANG_FLAG_0(tag); }

/// A contract of C++26, or of the earlier draft that GCC 13 to 15 implement.
struct Contract {
  std::string_view kind;  ///< Empty for any other tree.
  std::string_view semantic;
  tree condition = NULL_TREE;
  tree comment = NULL_TREE;
  tree result = NULL_TREE;
};

#if BUILDING_GCC_MAJOR >= 16
inline bool is_reflection(tree node) { return REFLECT_EXPR_P(node); }
inline std::string_view semantic_of(tree contract) {
  static constexpr std::array<std::string_view, 5> names = {"ignore", "ignore", "observe", "enforce",
                                                            "quick_enforce"};
  return names.at(get_evaluation_semantic(contract));
}
#define OPTREE_SINCE_16(...) __VA_ARGS__
#else
inline bool is_reflection(tree) { return false; }
#define OPTREE_SINCE_16(...)
#endif

#if BUILDING_GCC_MAJOR >= 13 && BUILDING_GCC_MAJOR < 16
inline std::string_view semantic_of(tree contract) {
  static constexpr std::array<std::string_view, 5> names = {"ignore", "ignore", "assume", "enforce",
                                                            "observe"};
  return names.at(get_contract_semantic(contract));
}
#endif

/// A loop's or switch's label, and the statements that declare the variable of a loop's condition.
struct ControlParts {
  tree name = NULL_TREE;
  tree condition_scope = NULL_TREE;
  unsigned condition_cleanups = 0;
};

#if BUILDING_GCC_MAJOR >= 15
#define OPTREE_SINCE_15(...) __VA_ARGS__
inline bool is_basic_asm(tree statement) { return ASM_BASIC_P(statement); }
inline bool is_tail_initialization(tree node) { return AGGR_INIT_EXPR_MUST_TAIL(node); }

inline ControlParts control_parts(tree node) {
  const auto count = [](tree cleanups) {
    return cleanups != NULL_TREE ? static_cast<unsigned>(tree_to_uhwi(cleanups)) : 0;
  };
  switch (TREE_CODE(node)) {
    case FOR_STMT: return {FOR_NAME(node), FOR_COND_PREP(node), count(FOR_COND_CLEANUP(node))};
    case WHILE_STMT: return {WHILE_NAME(node), WHILE_COND_PREP(node), count(WHILE_COND_CLEANUP(node))};
    case DO_STMT: return {DO_NAME(node)};
    case SWITCH_STMT: return {SWITCH_STMT_NAME(node)};
    case BREAK_STMT: return {BREAK_NAME(node)};
    case CONTINUE_STMT: return {CONTINUE_NAME(node)};
    default: return {};
  }
}

/// The array elements that one RAW_DATA_CST stands for, as `#embed` and long initializers make them.
inline std::string_view raw_data(tree node) {
  if (TREE_CODE(node) != RAW_DATA_CST) return {};
  return {RAW_DATA_POINTER(node), static_cast<std::size_t>(RAW_DATA_LENGTH(node))};
}
#else
#define OPTREE_SINCE_15(...)
inline bool is_basic_asm(tree statement) { return ASM_INPUT_P(statement); }
inline bool is_tail_initialization(tree) { return false; }
inline ControlParts control_parts(tree) { return {}; }
inline std::string_view raw_data(tree) { return {}; }
#endif

#if BUILDING_GCC_MAJOR >= 14
inline location_t expansion_point(const line_map_macro* map) { return map->get_expansion_point_location(); }
/// From 14, a variable of any block can be the named return value, and GCC marks the copies that it will
/// remove.
inline constexpr bool marks_returned_copies = true;
inline bool is_returned_copy(tree node) { return TREE_CODE(node) == INIT_EXPR && INIT_EXPR_NRV_P(node); }
#define OPTREE_SINCE_14(...) __VA_ARGS__
#else
inline location_t expansion_point(const line_map_macro* map) { return map->expansion; }
inline constexpr bool marks_returned_copies = false;
inline bool is_returned_copy(tree) { return false; }
#define OPTREE_SINCE_14(...)
#endif

#if BUILDING_GCC_MAJOR >= 13
#define OPTREE_SINCE_13(...) __VA_ARGS__
#define OPTREE_BEFORE_13(...)
inline int lambda_discriminator(tree lambda) { return LAMBDA_EXPR_SCOPE_ONLY_DISCRIMINATOR(lambda); }
inline bool is_assumption(tree call) {
  return CALL_EXPR_FN(call) == NULL_TREE && CALL_EXPR_IFN(call) == IFN_ASSUME;
}
inline Contract contract_of(tree node) {
  if (!CONTRACT_P(node)) return {};
  const bool is_post = TREE_CODE(node) == POSTCONDITION_STMT;
  return {is_post                                ? "post"
          : TREE_CODE(node) == PRECONDITION_STMT ? "pre"
                                                 : "assert",
          semantic_of(node), CONTRACT_CONDITION(node), CONTRACT_COMMENT(node),
          is_post ? POSTCONDITION_IDENTIFIER(node) : NULL_TREE};
}
#else
inline int lambda_discriminator(tree lambda) { return LAMBDA_EXPR_DISCRIMINATOR(lambda); }
inline bool is_assumption(tree) { return false; }
inline Contract contract_of(tree) { return {}; }
#define OPTREE_SINCE_13(...)
#define OPTREE_BEFORE_13(...) __VA_ARGS__
#endif

#if BUILDING_GCC_MAJOR >= 12
#define OPTREE_SINCE_12(...) __VA_ARGS__
inline bool is_unavailable(tree node) { return TREE_UNAVAILABLE(node); }
inline bool is_consteval_if(tree statement) { return IF_STMT_CONSTEVAL_P(statement); }
inline bool is_weak_atomic(tree node) { return OMP_ATOMIC_WEAK(node); }
#else
#define OPTREE_SINCE_12(...)
inline bool is_unavailable(tree) { return false; }
inline bool is_consteval_if(tree) { return false; }
inline bool is_weak_atomic(tree) { return false; }
#endif

inline std::string_view lifetime_of([[maybe_unused]] tree clobber) {
#if BUILDING_GCC_MAJOR >= 14
  static constexpr std::array<std::string_view, CLOBBER_LAST> names = {"", "storage_begin", "object_begin",
                                                                       "object_end", "storage_end"};
  return names[CLOBBER_KIND(clobber)];
#elif BUILDING_GCC_MAJOR >= 12
  return CLOBBER_KIND(clobber) == CLOBBER_EOL ? "storage_end" : "";
#else
  return {};
#endif
}

#if BUILDING_GCC_VERSION >= 11003
// GCC 15 does not mark the parts as coroutines.
inline bool is_coroutine_part(tree function) { return coro_get_ramp_function(function) != NULL_TREE; }
inline bool is_coroutine_actor(tree part) {
  return coro_get_actor_function(coro_get_ramp_function(part)) == part;
}
#else
inline bool is_coroutine_actor(tree part) { return text_of(DECL_NAME(part)).ends_with("actor"); }
inline bool is_coroutine_part(tree function) {
  return DECL_COROUTINE_P(function) &&
         (is_coroutine_actor(function) || text_of(DECL_NAME(function)).ends_with("destroy"));
}
#endif

}  // namespace optree::plugin

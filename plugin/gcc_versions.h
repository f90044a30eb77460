// All that differs between GCC 11 and 16. Only gcc.h includes this.
#pragma once

#if BUILDING_GCC_VERSION >= 11003
OPTREE_WEAK(coro_get_actor_function);
OPTREE_WEAK(coro_get_ramp_function);
#endif

namespace optree::plugin {

/// A loop's or switch's label, and the statements that declare the variable of a loop's condition.
struct ControlParts {
  tree name = NULL_TREE;
  tree condition_scope = NULL_TREE;
  unsigned condition_cleanups = 0;
};

#if BUILDING_GCC_MAJOR >= 15
inline bool is_basic_asm(tree statement) { return ASM_BASIC_P(statement); }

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
inline bool is_basic_asm(tree statement) { return ASM_INPUT_P(statement); }
inline ControlParts control_parts(tree) { return {}; }
inline std::string_view raw_data(tree) { return {}; }
#endif

#if BUILDING_GCC_MAJOR >= 14
inline location_t expansion_point(const line_map_macro* map) { return map->get_expansion_point_location(); }
#define OPTREE_SINCE_14(...) __VA_ARGS__
#else
inline location_t expansion_point(const line_map_macro* map) { return map->expansion; }
#define OPTREE_SINCE_14(...)
#endif

#if BUILDING_GCC_MAJOR >= 13
#define OPTREE_SINCE_13(...) __VA_ARGS__
#define OPTREE_BEFORE_13(...)
#else
#define OPTREE_SINCE_13(...)
#define OPTREE_BEFORE_13(...) __VA_ARGS__
#endif

#if BUILDING_GCC_MAJOR >= 12
#define OPTREE_SINCE_12(...) __VA_ARGS__
inline bool is_consteval_if(tree statement) { return IF_STMT_CONSTEVAL_P(statement); }
inline bool is_weak_atomic(tree node) { return OMP_ATOMIC_WEAK(node); }
#else
#define OPTREE_SINCE_12(...)
inline bool is_consteval_if(tree) { return false; }
inline bool is_weak_atomic(tree) { return false; }
#endif

#if BUILDING_GCC_VERSION >= 11003
inline bool is_coroutine_part(tree function) { return coro_get_ramp_function(function) != NULL_TREE; }
inline bool is_coroutine_actor(tree part) {
  return coro_get_actor_function(coro_get_ramp_function(part)) == part;
}
#else
inline bool is_coroutine_actor(tree part) { return text_of(DECL_NAME(part)).ends_with("actor"); }
inline bool is_coroutine_part(tree function) {
  return is_coroutine_actor(function) || text_of(DECL_NAME(function)).ends_with("destroy");
}
#endif

}  // namespace optree::plugin

// The one place that includes GCC's headers.
// GCC's headers poison and redefine standard names, so everything else comes first.
#pragma once

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "io/file_kind.h"
#include "io/input_file.h"
#include "io/output_file.h"
#include "io/output_guard.h"
#include "io/plugin_options.h"
#include "json/writer.h"
#include "model/cxx_names.h"
#include "model/descriptor.h"
#include "model/digest.h"
#include "model/text.h"
#include "optree/editor.h"
#include "optree/error.h"
#include "optree/spell.h"
#include "optree/stack.h"

// clang-format off
#include "gcc-plugin.h"
#include "tree.h"
#include "cp/cp-tree.h"
#include "stringpool.h"
#include "attribs.h"
#include "calls.h"
#include "cgraph.h"
#include "diagnostic.h"
#include "file-prefix-map.h"
#include "fixed-value.h"
#include "gimple-expr.h"
#include "gomp-constants.h"
#include "internal-fn.h"
#include "langhooks.h"
#include "opts.h"
#include "predict.h"
#include "stor-layout.h"
#include "toplev.h"
#include "tree-iterator.h"
#include "bversion.h"
// clang-format on

// One optree.so loads in cc1, cc1plus, lto1 and f951, so each symbol that only some of them have is weak.
#define OPTREE_WEAK(symbol) extern decltype(symbol) symbol __attribute__((weak))
OPTREE_WEAK(c_global_trees);
OPTREE_WEAK(cp_global_trees);
OPTREE_WEAK(cp_namespace_decls);
OPTREE_WEAK(cp_walk_subtrees);
OPTREE_WEAK(flag_iso);
OPTREE_WEAK(flag_noexcept_type);
OPTREE_WEAK(get_constraints);
OPTREE_WEAK(identifier_global_tag);
OPTREE_WEAK(identifier_global_value);
OPTREE_WEAK(lang_post_pch_load);
OPTREE_WEAK(ovl_op_info);
OPTREE_WEAK(pch_file);
OPTREE_WEAK(uses_template_parms);
// C++ has overloads of it.
extern tree lookup_name(tree) __attribute__((weak));

namespace optree::plugin {

/// The C front end's flags, whose header cannot be included beside the C++ one.
inline bool is_implicit_c_declaration(tree decl) { return DECL_LANG_FLAG_2(decl); }
inline bool is_c_compound_literal(tree decl) { return DECL_LANG_FLAG_5(decl); }
inline bool is_c_register(tree decl) { return DECL_LANG_FLAG_4(decl); }
/// Both front ends keep it in this flag.
inline bool is_constexpr_variable(tree decl) { return DECL_LANG_FLAG_8(decl); }

/// Whether the compile has failed so far. GCC's own seen_error() ignores -Werror.
inline bool compile_failed() { return errorcount > 0 || sorrycount > 0 || werrorcount > 0; }

inline bool arguments_reversed() { return PUSH_ARGS_REVERSED; }

inline std::string_view text_of(tree identifier) {
  if (identifier == NULL_TREE) return {};
  return {IDENTIFIER_POINTER(identifier), IDENTIFIER_LENGTH(identifier)};
}

inline std::span<const constructor_elt> elements_of(tree constructor) {
  return {vec_safe_address(CONSTRUCTOR_ELTS(constructor)), CONSTRUCTOR_NELTS(constructor)};
}

/// The trees of a TREE_VEC, which may be null.
inline std::span<const tree> items_of(tree vector) {
  return vector != NULL_TREE && TREE_VEC_LENGTH(vector) > 0
             ? std::span<const tree>(&TREE_VEC_ELT(vector, 0), TREE_VEC_LENGTH(vector))
             : std::span<const tree>();
}

/// The trees of a TREE_CHAIN, for a range-based loop.
struct Chain {
  tree first;

  tree operator*() const { return first; }
  void operator++() { first = TREE_CHAIN(first); }
  bool operator!=(Chain other) const { return first != other.first; }
  Chain begin() const { return *this; }
  static Chain end() { return {NULL_TREE}; }
};

}  // namespace optree::plugin

#include "gcc_versions.h"

// The export of one translation unit, as it grows.
//
// A function's body is converted in its callback, since GCC rewrites it afterwards. Globals, records, enums
// and typedefs get an id when they are first mentioned, and are described at the end of parsing, when they
// are complete, and only if the scope reaches them.
#pragma once

#include "cxx_identity.h"
#include "globals.h"
#include "locations.h"
#include "options.h"
#include "types.h"

namespace optree::plugin {

class Converter;

class Unit {
 public:
  Unit(const Options& options, bool is_cxx);

  // GCC's events, in their order.
  void precompiled_header_loaded();
  void declared(tree decl);
  void type_declared(tree type);
  void function_parsed(tree function);
  void function_genericized(tree function);
  void end_of_parsing();
  /// What to write. Adds the symbols, which GCC sets as it generates code.
  const Selection& finish();

  /// Keeps a tree from GCC's garbage collector, so that its address stays a key.
  void keep(tree kept) { kept_.push_back(kept); }
  void mark_trees();
  /// Whether the export has the friends, `using` declarations and defaults of a declaration. Those of system
  /// headers would lead to much that the unit never uses.
  bool is_detailed(tree decl) const {
    return options.scope == ExportScope::all || !DECL_IN_SYSTEM_HEADER(decl);
  }
  /// Prints a note, once for each tree code.
  void note_unknown(tree unknown, location_t location);

  const Options& options;
  const bool is_cxx;
  Module module;
  Editor editor{module, Checks::none};
  Locations locations{editor};
  Types types{*this};
  Globals globals{*this};
  CxxIdentity identity;

 private:
  void define_function(tree function);
  void number_as_dumped(tree function);
  void list_left_out();
  void add_top_level_asm();
  Op complete(Value global);

  Converter* converter_;
  std::vector<tree> kept_;
  std::vector<tree> declarations_;  ///< Declarations and types that may be roots.
  std::vector<tree> awaiting_genericization_;
  std::vector<tree_code> unknown_codes_;
  const asm_node* last_top_level_asm_ = nullptr;  ///< GCC's symbol table keeps it until it generates code.
  std::vector<Op> dumped_;  ///< At `stage=original`, the definition that holds each function of the dump.
  Selection selection_;
  bool has_precompiled_header_ = false;
  bool is_finished_ = false;
};

/// The `unit` object of the file.
ListId describe_unit(Unit& unit);

}  // namespace optree::plugin

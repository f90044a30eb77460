// Writes the file as a whole, and its globals. Each is declared just before the definition that first uses
// it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "emit_c/conventions.h"
#include "emit_c/types.h"
#include "emit_c/usage.h"
#include "optree/emit_c.h"
#include "optree/jumps.h"

namespace optree::emit {

class UnitWriter {
 public:
  UnitWriter(const Module& module, const EmitOptions& options);

  std::string write();

  const Usage& usage() const { return usage_; }
  const JumpTargets& jump_targets() const { return jump_targets_; }
  const Conventions& conventions() const { return conventions_; }
  Names& names() { return names_; }
  Types& types() { return types_; }

  /// Declares a global before the definition at hand, unless the file already has, and returns its name.
  const std::string& require(Value global);
  bool is_declared(Value global) const { return declared_.contains(global.id().index); }
  /// Notes that the caller writes a global's definition, and returns its name.
  const std::string& define(Value global);
  /// Names a static local that is defined in its own block.
  void rename(Value global, std::string name) { global_names_[global.id().index] = std::move(name); }
  /// The name by which to call the library's function that a built-in one hides.
  const std::string& library_function(Value builtin);

  /// The attributes of a global or of a nested function, with commas between.
  std::string attributes_of(Value declaration);
  std::string function_specifiers(Value function) const;
  /// The lines that define a variable. `initializer` is only called once its declarator is written.
  Block variable_definition(Op op, const std::function<std::string()>& initializer);

  /// Throws the Refusal that names the operation which could not be written, and its place.
  [[noreturn]] void refuse_at(Op op, const Inexpressible& reason) const;

 private:
  void name_globals();
  void write_definition(Op op);
  void write_item(const Block& lines);
  std::string asm_label(Value global);
  Block declaration_of(Value global);

  const Module& module_;
  const Usage usage_;
  JumpTargets jump_targets_;
  const Conventions conventions_;
  Names names_;
  Types types_;
  Page page_;
  bool follows_one_line_ = false;

  std::unordered_map<std::uint32_t, std::string> global_names_;
  std::unordered_map<std::uint32_t, std::string> library_functions_;
  std::unordered_set<std::uint32_t> declared_;
  std::unordered_map<std::uint32_t, Op> definitions_;
  /// Declarations that must precede the definition that is being written.
  Block prerequisites_;
};

/// Whether a function is one of GCC's own that no program declares.
bool is_intrinsic(Value function);

}  // namespace optree::emit

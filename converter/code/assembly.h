// The functions and variables that the text of an `asm` names. GCC passes that text on unread, so this is a
// reading of it that knows the usual mnemonics, and not each target's grammar.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "optree/operation.h"

namespace optree {

struct AssemblyName {
  enum class Role : std::uint8_t {
    called,     ///< After `call`, `bl` or the like, where only a function can stand.
    jumped_to,  ///< After `jmp`, `b` or the like, where it may also be a label.
    mentioned,  ///< Any other word, which may be a symbol.
  };

  Role role;
  std::string symbol;  ///< Empty for an operand, and for a call through a register.
  Value operand = {};  ///< What `%c0` or `%[name]` stands for.
};

/// `statement` is an `asm_expr`. Labels that the text itself defines are left out.
std::vector<AssemblyName> names_in_assembly(Op statement);

struct AssemblyAlias {
  std::string name;
  std::string target;
  bool is_weak = false;
};

/// The external names that `.set`, `.equ` and the default versions of `.symver` give to other symbols.
std::vector<AssemblyAlias> aliases_in_assembly(Op statement);

}  // namespace optree

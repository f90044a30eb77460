// Which function of the export each function of the dump is.
#pragma once

#include <span>
#include <vector>

#include "dump/heading.h"
#include "optree/module.h"

namespace optree::dump {

bool is_original_stage(const Module& module);
/// The definitions of functions, nested ones too, in the order in which GCC dumps them.
std::vector<Op> functions_in_dump_order(const Module& module);
/// GCC never dumps a `consteval` function, or the variants that it makes of a constructor or destructor.
bool is_ever_dumped(Op definition);

struct Pairing {
  std::vector<Op> definitions;   ///< For each function of the dump; null if the export has none.
  std::vector<bool> is_outside;  ///< For each: whether the export's scope explains that.
  std::vector<Op> not_in_dump;
};

Pairing pair_functions(const Module& module, std::span<const DumpedFunction> dumped);

}  // namespace optree::dump

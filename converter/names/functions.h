// The functions that a name means, for the commands that show code.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "optree/name_query.h"
#include "project/program.h"

namespace optree {

/// The `function_decl` operations, nested ones too, of all functions that have this very name, or else of all
/// that a query would take for it. Throws Error if there is none.
std::vector<Op> functions_called(const Module& module, const std::string& name);
/// Only by the rules of a query, which refuses an ambiguous name. Leaves out the copies of constructors.
std::vector<Op> functions_meant(const Module& module, const NameQuery& query);

struct FoundFunction {
  std::size_t unit;
  std::string key;  ///< Of the function in that unit, or of the one that it is nested in.
};

/// Each version that a project's units have of the functions that `query` means, in the units' order.
/// A weak definition that another overrides is not among them. Throws Error if there is none.
std::vector<FoundFunction> find_versions(Program& program, const NameQuery& query);

}  // namespace optree

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "optree/module.h"

namespace optree {

/// A broken rule of the model. At most one of `op`, `inner_register` and `type` is set.
struct Violation {
  std::string message;
  Op op = {};
  Value inner_register = {};
  Type type = {};
};

struct VerifyOptions {
  bool strict = false;  ///< Also reject `opaque` operations.
  std::size_t most = 20;
};

/// Checks structure, then visibility, then types, and stops after the first of these that fails.
/// The other functions of the library may assume a module for which this returns nothing.
std::vector<Violation> verify(const Module& module, const VerifyOptions& options = {});

}  // namespace optree

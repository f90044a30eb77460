// Turns an export back into C.
#pragma once

#include <string>
#include <vector>

#include "optree/error.h"
#include "optree/module.h"

namespace optree {

struct EmitOptions {
  /// Whether `#line` directives point back to the source.
  bool line_directives = false;
};

/// The module holds something that C cannot express. The message names its kind and location.
class Refusal : public Error {
 public:
  using Error::Error;
};

/// One self-contained GNU C file that behaves as the module does when it is compiled with
/// emitted_c_flags(). The module must have passed verify(). Throws Refusal.
std::string emit_c(const Module& module, const EmitOptions& options = {});

/// The options of GCC that the emitted file needs. Its first comment names them too.
std::vector<std::string> emitted_c_flags(const Module& module);

}  // namespace optree

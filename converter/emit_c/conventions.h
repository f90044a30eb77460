// What a module's options and names decide for all its functions.
#pragma once

#include <string>

#include "optree/module.h"

namespace optree::emit {

struct Conventions {
  explicit Conventions(const Module& module);

  /// A floating result may depend on a mode that a call sets.
  bool rounds_by_mode;
  /// A floating constant may be written in decimal.
  bool allows_decimal;
  /// The export has the checks that sanitizers add while GCC parses, which must not be added again.
  bool is_sanitized;
  /// `wchar_t` is `unsigned int`, which on bare-metal Arm `char32_t` is not.
  bool has_unsigned_wchar;
  /// No name in the module is this and a number.
  std::string temporary_prefix = "t";
};

}  // namespace optree::emit

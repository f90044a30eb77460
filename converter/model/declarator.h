// C's way to write a type around a name: `const char *(*table[3])(int)`. What the pieces are called is left
// to the caller, since a listing and a program that must compile name them differently.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "optree/operation.h"

namespace optree {

/// A set of `const`, `volatile`, `restrict` and `_Atomic`.
using Qualifiers = unsigned;
inline constexpr Qualifiers const_qualifier = 1;
inline constexpr Qualifiers all_qualifiers = 15;

/// Those of the type and of the typedefs that it is made of.
Qualifiers qualifiers_of(Type type);

/// Appends a word, after a space where C's usual style has one.
void append_word(std::string& text, std::string_view word);
void append_qualifiers(std::string& text, Qualifiers qualifiers, std::string_view restrict_word);

/// A type, taken apart into its base and the pointers, arrays and functions between that and the name.
struct Declarator {
  struct Part {
    Type type;
    Qualifiers qualifiers = 0;

    /// Whether it is a pointer, a reference or a pointer to a member, which stand before the name.
    bool points() const;
  };

  struct Changes {
    Qualifiers added = 0;
    Qualifiers dropped = 0;
    Qualifiers dropped_from_results = 0;
    bool resolves_typedefs = false;  ///< No typedef `is_named`, so a chain of them is one step.
  };

  /// Stops at the first type that `is_named`, which is told the qualifiers that must not show there.
  Declarator(Type type, Changes changes, const std::function<bool(Type, Qualifiers)>& is_named);

  /// Appends all that follows the base. `write_step` appends the step with this index, such as `*const` or
  /// `[3]`, and returns whether to go on. A `name` that starts with a star counts as one more pointer.
  void write(std::string& text, std::string_view name,
             const std::function<bool(std::size_t)>& write_step) const;

  Part base;
  /// From the name outwards.
  std::vector<Part> steps;
};

}  // namespace optree

// What code does with a variable, a field or another place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "optree/code.h"

namespace optree {

enum class Access : std::uint8_t {
  read = 1,
  write = 2,
  read_write = 3,
  address = 4,  ///< Its address goes elsewhere, so anything may happen to it there.
  mention = 8,  ///< Only queries give this, for a type that a declaration or a cast names.
};

/// A set of Access values.
using Accesses = unsigned;

/// Whether the set holds all of `access`.
inline bool has(Accesses accesses, Access access) {
  return (accesses & static_cast<Accesses>(access)) == static_cast<Accesses>(access);
}

/// What an operation does with its operand, or goes on to do with a part of it.
Accesses accesses_through(Op user, std::size_t operand);
/// The same over all uses of a value, such as a variable or the result of a `component_ref`.
Accesses accesses_of(Value value);
/// Of what a pointer points to. An address that is only dereferenced, as in `*(table + 1) = 0`, goes nowhere.
Accesses accesses_of_address(Value pointer);

/// GCC turns `p->a == 1 && p->b == 2` into one masked test of a range of bits. This visits each field, at any
/// depth, that such a `bit_field_ref` really looks at.
void for_each_field_in_range(const Module& module, Op range, const std::function<void(Field)>& visit);

}  // namespace optree

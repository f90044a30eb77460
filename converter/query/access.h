// What code does with a place.
#pragma once

#include <cstddef>
#include <functional>

#include "optree/operation.h"

namespace optree {

/// A set of Access values.
using Accesses = unsigned;

/// What an operation does with its operand, or goes on to do with a part of it.
Accesses accesses_through(Op user, std::size_t operand);
/// The same over all uses of a value.
Accesses accesses_of(Value value);
/// Of what a pointer points to. An address that is only dereferenced, as in `*(table + 1) = 0`, goes nowhere.
Accesses accesses_of_address(Value pointer);

/// GCC turns `p->a == 1 && p->b == 2` into one masked test of a range of bits. This calls
/// `visit(record, member)` for each field, at any depth, that such a `bit_field_ref` really looks at.
void for_each_field_in_range(Op range, bool is_big_endian,
                             const std::function<void(Type, std::size_t)>& visit);

}  // namespace optree

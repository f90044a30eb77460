// What makes a function, variable or type the same in every unit, and what to call it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "optree/module.h"
#include "optree/query.h"

namespace optree {

SourcePlace place_of(const Module& module, const Location& location);
/// Equal for one place in all units. They reach a header by different paths, so only its name counts.
std::string key_of(const Module& module, const Location& location);
/// Whether `path` is `ending`, or ends in it after a slash.
bool path_ends_with(std::string_view path, std::string_view ending);

/// What the user wrote, for a constructor's or destructor's variant, a thunk or a coroutine's helper.
Value as_written(Value declaration);
/// Whether it defines a variant whose code is a copy of its origin's.
bool repeats_origin(Op definition);
/// In C++, a function's signature. A library built-in such as `__builtin_memcpy` has the library's name.
std::string display_name(Value declaration);
/// External entities are told apart by name, and all others by where they are declared too.
Party party_of(const Module& module, Value declaration);

std::string_view qualified_name(Type type);
/// `struct`, `class`, `union` or `enum` for a type of that very kind; otherwise empty.
std::string_view keyword_of(Type type);
std::string identity_of(const Module& module, Type type);
/// False for types that GCC makes for itself, and for those that are only derived from others.
bool is_declared_type(Type type);
/// By the index of each type, whether it is declared inside a function.
std::vector<bool> local_types(const Module& module);

/// Where an operation stands.
struct Context {
  Op start;                  ///< The operation that began this context.
  Value owner;               ///< The function, or the variable that is being initialized.
  std::string_view cleanup;  ///< When the cleanup around it runs; empty outside any.
};

/// Calls `visit(op, context)` for all code, apart from elided cleanups and variants' copies.
template <typename Visit>
void for_each_operation(const Module& module, Visit visit) {
  std::vector<Context> open;
  const auto enter = [&](Op op) {
    if (op.is(Kind::function_decl) || (op.is(Kind::var_decl) && open.empty())) {
      open.push_back({op, op.operand(0)});
    } else if (op.is(Kind::cleanup) && !open.empty()) {
      if (op.attributes().flag(Key::elided)) return false;
      const bool is_unwinding = open.back().cleanup == "exception";
      open.push_back({op, open.back().owner, is_unwinding ? "exception" : op.attributes().text(Key::when)});
    }
    if (!open.empty()) visit(op, open.back());
    return true;
  };
  const auto leave = [&](Op op) {
    if (!open.empty() && open.back().start == op) open.pop_back();
  };
  for (const Op definition : module.definitions()) {
    if (!repeats_origin(definition)) walk(definition, enter, leave);
  }
}

/// The location of an operation, or else of the nearest that uses its result, or else of its owner.
Location location_in_source(Op op, const Context& context);

}  // namespace optree

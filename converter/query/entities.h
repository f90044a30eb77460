// What makes a function, variable or type the same in every unit, and what to call it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "optree/module.h"
#include "optree/query.h"

namespace optree {

SourcePlace place_of(const Module& module, const Location& location);
std::string_view base_name(std::string_view path);
/// Whether it is no header: the unit's main file, or one that could be another unit's.
bool is_source(const Module& module, FileId file);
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
/// The variable whose address a function gives, if it is the wrapper of a `thread_local`.
Value wrapped_thread_local(Value function);
/// Whether GCC adds a parameter of this name to constructors and destructors.
inline bool is_hidden_parameter(std::string_view name) { return name == "__in_chrg" || name == "__vtt_parm"; }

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

/// Calls `visit(op, context)` for all code, apart from elided cleanups, variants' copies and the wrappers
/// of thread-local variables.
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
    if (!repeats_origin(definition) && !wrapped_thread_local(definition.operand(0)))
      walk(definition, enter, leave);
  }
}

/// The location of an operation, or else of the nearest that uses its result, or else of its owner.
Location location_in_source(Op op, const Context& context);

}  // namespace optree

// Functions and fields, and a walk over the code that really runs.
//
// A tree also holds code that never runs: the cleanups and copies that GCC elides, and a copy of each
// constructor's body for each of its variants. An analyzer that counts calls must leave these out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "optree/module.h"
#include "optree/views.h"

namespace optree {

/// A function with a body.
class Function : public View<Kind::function_decl> {
 public:
  explicit Function(Op op) : View(op) {}
  /// The definition of a function's register; false if the unit has none.
  explicit Function(Value declaration) : View(declaration ? declaration.definition() : Op()) {}

  /// The register that calls name.
  Value declaration() const { return op().operand(0); }
  std::string_view name() const { return declaration().name(); }
  std::string_view qualified_name() const { return declaration().qualified_name(); }
  Attributes attributes() const { return declaration().attributes(); }
  Location location() const { return op().location(); }
  Type returns() const { return declaration().type().returns(); }
  /// A method's begin with `this`.
  std::vector<Value> parameters() const;
  /// A nested function has Linkage::none.
  Linkage linkage() const { return attributes().get<Linkage>().value_or(Linkage::none); }
};

/// A field of a struct, union or class. In C++, bases and the vtable pointer are fields too.
class Field {
 public:
  Field() = default;
  Field(Type record, std::size_t index) : record_(record.stripped()), index_(index) {}
  explicit Field(FieldAccess access) : Field(access ? Field(access.record(), access.member()) : Field()) {}

  explicit operator bool() const { return static_cast<bool>(record_); }
  bool operator==(const Field&) const = default;

  Type record() const { return record_; }
  std::size_t index() const { return index_; }
  Attributes attributes() const { return record_.fields()[index_].record(); }
  /// Empty for an anonymous member or a base.
  std::string_view name() const { return attributes().text(Key::name); }
  Type type() const { return attributes().type(Key::type); }
  /// In bits; nothing if it varies.
  std::optional<std::int64_t> offset() const { return attributes().number(Key::offset); }
  /// Only a bit-field has one.
  std::optional<std::int64_t> width() const { return attributes().number(Key::width); }
  bool is_base() const { return attributes().flag(Key::base); }
  Location location() const { return attributes()[Key::loc].location(); }

 private:
  Type record_;
  std::size_t index_ = 0;
};

/// Empty for a type that is no complete record.
std::vector<Field> fields_of(Type record);

/// What the user wrote, for a constructor's or destructor's variant, a thunk or a coroutine's helper.
/// Any other declaration is itself.
Value as_written(Value declaration);
/// Whether it defines a variant whose code is a copy of its origin's.
bool repeats_origin(Op definition);
/// The variable whose address a function gives, if it is the wrapper of a `thread_local`; otherwise null.
Value wrapped_thread_local(Value function);
/// Whether a top-level operation holds code of the program. A variant's copy, the wrapper of a `thread_local`
/// and a default argument do not.
bool holds_own_code(Op definition);

/// Where an operation stands.
struct Context {
  Op start;                                 ///< The operation that began this context.
  Value owner;                              ///< The function, or the variable that is being initialized.
  std::optional<CleanupTime> cleanup = {};  ///< When the cleanup around it runs.
};

/// The context of an operation, found from its ancestors. It has no owner in an `asm` outside functions.
Context context_of(Op op);

/// Calls `visit(op, context)` for `root` and what it contains, in order, apart from elided cleanups.
template <typename Visit>
void for_each_operation(Op root, Visit visit) {
  std::vector<Context> open = {context_of(root)};
  const auto enter = [&](Op op) {
    if (op.is(Kind::function_decl)) {
      open.push_back({op, op.operand(0)});
    } else if (op.is(Kind::cleanup)) {
      if (op.attributes().flag(Key::elided)) return false;
      const bool is_unwinding = open.back().cleanup == CleanupTime::exception;
      open.push_back({op, open.back().owner,
                      is_unwinding ? CleanupTime::exception : op.attributes().get<CleanupTime>()});
    }
    visit(op, open.back());
    return true;
  };
  walk(root, enter, [&](Op op) {
    if (open.size() > 1 && open.back().start == op) open.pop_back();
  });
}

/// The same for each definition that holds_own_code().
template <typename Visit>
void for_each_operation(const Module& module, Visit visit) {
  for (const Op definition : module.definitions()) {
    if (holds_own_code(definition)) for_each_operation(definition, std::ref(visit));
  }
}

/// The operations of one view, as in `walk<Call>(function)`, apart from those that are elided.
/// `root` is a Module, a Function or an Op.
template <typename Wanted, typename Root>
std::vector<Wanted> walk(const Root& root) {
  std::vector<Wanted> found;
  const auto visit = [&](Op op, const Context&) {
    if (const Wanted view{op}; view && !op.attributes().flag(Key::elided)) found.push_back(view);
  };
  if constexpr (requires { root.declaration(); }) {
    for_each_operation(root.op(), visit);
  } else {
    for_each_operation(root, visit);
  }
  return found;
}

/// The location of an operation, or else of the nearest that uses its result, or else of its owner.
Location location_in_source(Op op, const Context& context);

}  // namespace optree

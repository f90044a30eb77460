// Warns where a result of malloc is dereferenced before any test against null.
#include <iostream>
#include <map>
#include <set>

#include "optree/optree.h"

using namespace optree;

static void check(Op definition, Diagnostics& diagnostics) {
  std::map<ValueId, Op> origins;  // The call that each value or variable holds the result of.
  std::set<OpId> settled;         // The calls that have been tested or reported.
  for (const Op op : definition.subtree()) {
    const Op origin = op.operand(0) ? origins[op.operand(0).id()] : Op();
    if (const Call call{op}) {
      if (is_named(call.function(), "malloc") && op.result()) origins[op.result().id()] = op;
    } else if (const Store store{op}) {
      const Op stored = store.value() ? origins[store.value().id()] : Op();
      origins[store.place().id()] = stored;
      if (op.result()) origins[op.result().id()] = stored;
    } else if (op.is(Kind::eq_expr) || op.is(Kind::ne_expr)) {
      for (const int side : {0, 1}) {
        const IntegerConstant other{without_conversions(op.operand(1 - side))};
        if (other && other.is_zero()) settled.insert(origins[op.operand(side).id()].id());
      }
    } else if (op.is(Kind::indirect_ref) && origin && settled.insert(origin.id()).second) {
      diagnostics.warning(op, "the result of 'malloc' is dereferenced with no test against null");
      diagnostics.note(origin, "allocated here");
    } else if (op.result() && op.type().is_pointer() && !op.result().is_place()) {
      origins[op.result().id()] = origin;  // A load, a cast or an offset.
    }
  }
}

int main(int count, char** arguments) try {
  if (count != 2) throw Error("usage: null_check EXPORT");
  const Module module = load(arguments[1]);
  for (const Violation& violation : verify(module)) throw Error(violation.message);

  Diagnostics diagnostics(module, std::cout);
  for (const Op definition : module.definitions()) {
    if (!module.in_system_header(definition.location())) check(definition, diagnostics);
  }
  return diagnostics.count() == 0 ? 0 : 1;
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

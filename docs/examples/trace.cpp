// Writes a unit as C in which each function begins with trace_enter("its name").
#include <iostream>
#include <vector>

#include "optree/optree.h"

using namespace optree;

static std::vector<Op> functions_of(const Module& module) {
  std::vector<Op> functions;
  for (const Op op : module.root().subtree()) {
    if (op.is(Kind::function_decl) && !module.in_system_header(op.location())) functions.push_back(op);
  }
  return functions;
}

static void add_trace_calls(Module& module) {
  Editor editor(module);
  Builder types(editor);
  const Type text = types.pointer_to(types.const_of(types.char_type()));
  const Value trace = types.function("trace_enter", types.function_type(types.void_type(), {text}));

  for (const Op function : functions_of(module)) {
    if (function.operand(0) == trace) continue;
    // The sizes of variable-length parameters are evaluated first.
    Op first = function.first_child();
    while (first.is(Kind::decl_expr)) first = first.next();
    Builder build(editor, {function, first}, function.location_id());
    build.call(trace, {build.string(function.operand(0).name())});
  }
}

int main(int count, char** arguments) try {
  if (count != 2) throw Error("usage: trace EXPORT");
  Module module = load(arguments[1]);
  for (const Violation& violation : verify(module)) throw Error(violation.message);

  add_trace_calls(module);
  std::cout << emit_c(module);
  return 0;
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

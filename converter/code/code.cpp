#include "optree/code.h"

#include "optree/declarations.h"

namespace optree {

std::vector<Value> Function::parameters() const {
  std::vector<Value> found;
  for (const Value each : op().registers()) {
    if (each.is(RegisterKind::parm_decl)) found.push_back(each);
  }
  return found;
}

std::vector<Field> fields_of(Type record) {
  std::vector<Field> fields;
  for (std::size_t index = 0; index < record.fields().size(); ++index) fields.emplace_back(record, index);
  return fields;
}

Value as_written(Value declaration) {
  // A thunk to a thunk to a variant is the longest chain that GCC makes.
  constexpr int longest_chain = 4;
  for (int link = 0; link < longest_chain; ++link) {
    const Value origin = declaration.attributes().global(Key::origin);
    if (!origin.is(RegisterKind::function_decl)) break;
    declaration = origin;
  }
  return declaration;
}

bool repeats_origin(Op definition) {
  if (!definition.is(Kind::function_decl)) return false;
  const Attributes attributes = definition.operand(0).attributes();
  const Value origin = attributes.global(Key::origin);
  return attributes.has(Key::variant) && !attributes.is(Variant::deleting) && origin && origin.definition();
}

Value wrapped_thread_local(Value function) {
  const bool is_wrapper = function && function.attributes().is(Special::tls_wrapper);
  return is_wrapper ? function.attributes().global(Key::origin) : Value();
}

bool holds_own_code(Op definition) {
  if (!is_definition(definition)) return definition.is(Kind::asm_expr) || definition.is(Kind::bind_expr);
  return !repeats_origin(definition) && !wrapped_thread_local(definition.operand(0));
}

Context context_of(Op op) {
  Context context{op};
  for (; op.parent() && !op.is(Kind::function_decl); op = op.parent()) {
    if (op.is(Kind::var_decl) && op.parent().is(Kind::module)) break;
    const bool decides =
        op.is(Kind::cleanup) && (!context.cleanup || op.attributes().is(CleanupTime::exception));
    if (decides) context.cleanup = op.attributes().get<CleanupTime>();
  }
  if (is_definition(op)) context.owner = op.operand(0);
  return context;
}

Location location_in_source(Op op, const Context& context) {
  constexpr int farthest = 64;
  for (int step = 0; op && step < farthest; ++step) {
    if (op.location_id()) return op.location();
    const Use use = op.result() ? op.result().uses().front() : Use();
    op = use ? use.user() : op.parent();
  }
  return context.owner ? context.owner.location() : Location();
}

}  // namespace optree

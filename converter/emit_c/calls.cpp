// Calls of functions, of built-in functions and of GCC's internal ones.
#include <cctype>

#include "emit_c/function_writer.h"
#include "emit_c/literals.h"
#include "model/text.h"

namespace optree::emit {
namespace {

Type function_type(Value callee) {
  return callee.type().is_pointer() ? callee.type().pointee() : callee.type();
}

/// The front end has already turned these into calls of libatomic, whose functions have the same names.
bool is_library_atomic(Value callee) {
  const std::string_view name = callee.is_register() ? callee.name() : "";
  return name == "__atomic_load" || name == "__atomic_store" || name == "__atomic_exchange" ||
         name == "__atomic_compare_exchange";
}

/// The instruction for a built-in function that programs cannot name, with which x86 updates an atomic
/// floating object. Its argument, if any, goes between the two parts.
std::pair<std::string_view, std::string_view> hidden_builtin(Value callee) {
  const std::string_view name = callee.is_register() ? callee.name() : "";
  if (name == "__builtin_ia32_fnstenv ")
    return {R"(({ __asm__ volatile ("fnstenv %0" : "=m" (*()", ")) : : \"memory\"); })"};
  if (name == "__builtin_ia32_fldenv ")
    return {R"(({ __asm__ volatile ("fldenv %0" : : "m" (*()", ")) : \"memory\"); })"};
  if (name == "__builtin_ia32_fnclex ") return {R"(({ __asm__ volatile ("fnclex"); }))", ""};
  if (name == "__builtin_ia32_fnstsw ")
    return {R"(({ unsigned short w; __asm__ volatile ("fnstsw %0" : "=a" (w)); w; }))", ""};
  return {};
}

bool is_bit_query(std::string_view name) {
  return name == "CLZ" || name == "CTZ" || name == "CLRSB" || name == "FFS" || name == "PARITY" ||
         name == "POPCOUNT";
}

std::string lower_case(std::string_view name) {
  std::string word;
  for (const unsigned char letter : name) word += static_cast<char>(std::tolower(letter));
  return word;
}

/// The OpenMP directive that the front end has turned into this call.
std::string_view directive_of(Value callee) {
  const std::string_view name = callee.is_register() ? callee.name() : "";
  return name == "__builtin_GOMP_barrier"     ? "barrier"
         : name == "__builtin_GOMP_taskwait"  ? "taskwait"
         : name == "__builtin_GOMP_taskyield" ? "taskyield"
                                              : "";
}

}  // namespace

Op return_after(Op call) {
  Op op = call.next() ? call.next() : call.parent();
  while (op && op.next() && (info(op.kind()).rule == Rule::conversion || is_returned_store(op)))
    op = op.next();
  if (!op.is(Kind::return_expr)) refuse("it must be a tail call, but no return follows it");
  return op;
}

void FunctionWriter::call(Op op) {
  if (op.attributes().has(Key::internal)) return internal_call(op);
  if (op.type() && is_variable(op.type())) refuse("its result has a variable size");
  if (const std::string_view word = directive_of(op.operand(0)); !word.empty())
    return schedule_.add(Shape::directive, "#pragma omp " + std::string(word));
  // It stands for further arguments, and means nothing in a temporary.
  if (op.operand(0).is_register() && op.operand(0).name() == "__builtin_va_arg_pack" && op.result())
    return schedule_.define_name(op.id().index, typed({"__builtin_va_arg_pack()"}, op.type()));
  if (const auto [before, after] = hidden_builtin(op.operand(0)); !before.empty()) {
    const std::string pointer =
        op.operand(1) ? "(char (*)[])" + take(op.operand(1)).code.at(Precedence::unary) : "";
    Code code = {std::string(before).append(pointer).append(after)};
    schedule_.add_effects(Effects::calling());
    return op.result() ? define(op, typed(std::move(code), op.type())) : schedule_.discard({std::move(code)});
  }
  const Code function = callee(op);
  const auto parameters = function_type(op.operand(0)).parameters();
  const bool has_chain = op.attributes().flag(Key::static_chain);
  std::string arguments;
  for (std::size_t index = 0; index + (has_chain ? 2 : 1) < op.operands().size(); ++index) {
    const Value argument = op.operand(index + 1);
    const Type declared = index < parameters.size() ? parameters[index].type() : Type();
    append_item(arguments, this->argument(op, argument, declared).item());
  }
  if (op.attributes().flag(Key::va_arg_pack)) append_item(arguments, "__builtin_va_arg_pack()");
  Code code = suffix(function, '(' + arguments + ')');
  if (has_chain)
    code = invoke("__builtin_call_with_static_chain",
                  code.text + ", " + operand(op.operand(op.operands().size() - 1)).code.item());
  schedule_.add_effects(Effects::calling());
  if (op.attributes().flag(Key::must_tail)) {
    return_after(op);
    return schedule_.add(Shape::statement, "__attribute__((musttail)) return " + code.text + ';');
  }
  if (!op.result()) return schedule_.discard({std::move(code)});
  define(op, typed(std::move(code), op.type()));
}

Code FunctionWriter::argument(Op call, Value value, Type declared) {
  const Type type = value.type();
  if (is_variable(type)) {
    schedule_.add_effects(Effects::reading(Effects::memory));
    return prefix("*", cast_to(types_.with_bounds(type) + " *", address(value).code));
  }
  if (!call.operand(0).is_register() || !is_intrinsic(call.operand(0))) return operand(value).code;
  if (declared && declared.is(TypeKind::reference_type)) return prefix("*", take(value).code);
  if (type.is_pointer() && is_variable(type.pointee()) && call.operand(0).name() == "__builtin_clear_padding")
    refuse("it depends on a type of variable size");
  // The sanitizers hand their values to `void *` parameters unconverted.
  if (declared && declared.is_pointer() && type.is_integral()) return cast(take(value), declared).code;
  // Many built-in functions look at the exact type of an argument.
  return declared ? operand(value).code : cast(take(value), type).code;
}

Code FunctionWriter::callee(Op op) {
  const Value function = op.operand(0);
  if (is_library_atomic(function)) return {unit_.library_function(function)};
  const Code code = function.is_register() ? Code{name_of_register(function)} : operand(function).code;
  const bool fits =
      (function.is_register() && is_intrinsic(function)) || fits_prototype(op, function_type(function));
  return fits ? code : mistyped_callee(op, code);
}

// A call may precede the prototype that the export has for its function, and disagree with it.
bool FunctionWriter::fits_prototype(Op op, Type function) {
  const auto agree = [&](Type declared, Type given) {
    if (declared.is_integral() && given.is_integral())
      return declared.size() == given.size() || (declared.size() <= 32 && given.size() <= 32) ||
             is_odd(given);
    return (declared.is_pointer() && given.is_pointer()) ||
           types_.identity(declared) == types_.identity(given) || declared.is(TypeKind::union_type);
  };
  if (op.result() && !agree(function.returns(), op.type())) return false;
  if (function.layout().flag(Key::unprototyped)) return true;
  const auto parameters = function.parameters();
  const std::size_t count = op.operands().size() - (op.attributes().flag(Key::static_chain) ? 2 : 1);
  if (count < parameters.size() || (count > parameters.size() && !function.layout().flag(Key::variadic)))
    return false;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (!agree(parameters[index].type(), op.operand(index + 1).type())) return false;
  }
  return true;
}

Code FunctionWriter::mistyped_callee(Op op, const Code& function) {
  std::string parameters;
  bool has_float = false;
  for (const Value each : op.operands().drop(1)) {
    append_item(parameters, types_.declare_plain(each.type()));
    has_float |= each.type().is(TypeKind::real_type) && each.type().size() < 64;
  }
  // Without a prototype the call suits a variadic function too, but a `float` would be widened.
  const std::string declarator = "(*)(" + (has_float ? parameters : "") + ')';
  return cast_to(op.result() ? types_.declare_plain(op.type(), declarator) : "void " + declarator, function);
}

void FunctionWriter::internal_call(Op op) {
  const std::string_view name = op.attributes().text(Key::internal);
  if (name == "FALLTHROUGH") return schedule_.add(Shape::declaration, "__attribute__((fallthrough));");
  if (name == "VEC_CONVERT" && op.result() && op.operand(0))
    return define(op, typed(invoke("__builtin_convertvector", operand(op.operand(0)).code.item() + ", " +
                                                                  types_.declare_plain(op.type())),
                            op.type()));
  // The field's `counted_by` attribute brings the rest back.
  if (name == "ACCESS_WITH_SIZE" && op.result() && op.operand(0)) {
    for (const Value each : op.operands().drop(1)) drop(each);
    return define(op, cast(take(op.operand(0)), op.type()));
  }
  const std::string word = lower_case(name.substr(0, name.find('_')));
  if (is_bit_query(name) && op.result() && op.operand(0)) {
    std::string arguments;
    for (const Value each : op.operands()) append_item(arguments, cast(take(each), each.type()).code.item());
    return define(op,
                  cast({invoke("__builtin_" + word + 'g', arguments), types_.identity("int")}, op.type()));
  }
  const bool checks_overflow = name == "ADD_OVERFLOW" || name == "SUB_OVERFLOW" || name == "MUL_OVERFLOW";
  if (!checks_overflow || !op.result() || !op.type().element() || !op.operand(1))
    refuse("GCC's internal function " + printable(name) + " has no name in C");
  overflowing_call(op, word);
}

// The real part is the result, and the imaginary part tells whether it overflowed.
void FunctionWriter::overflowing_call(Op op, std::string_view operation) {
  const Type part = op.type().element();
  std::string arguments;
  for (const Value each : op.operands()) {
    const Type type = each.type();
    const std::string_view holder = is_bit_precise(type)
                                        ? types_.integer_name(type)
                                        : types_.integer_name(type.size().value_or(0), type.is_signed());
    append_item(arguments, cast_to(holder, take(each).code).text);
  }
  const Expression both = typed({schedule_.new_temporary()}, op.type());
  const Code real = complex_part(both.code, op.type(), true);
  const Code imaginary = complex_part(both.code, op.type(), false);
  schedule_.add(Shape::declaration, types_.declare_plain(op.type(), both.code.text) + ';');
  schedule_.add(
      Shape::expression,
      imaginary.text + " = " +
          invoke("__builtin_" + std::string(operation) + "_overflow", arguments + ", &" + real.text).text);
  if (is_odd(part)) {
    const Code cut = wrapped(typed(real, part), part).code;
    schedule_.add(Shape::expression, imaginary.text + " |= " + binary(cut, "!=", real).text);
    schedule_.add(Shape::expression, real.text + " = " + cut.text);
  }
  schedule_.define_name(op.id().index, both);
}

Expression FunctionWriter::next_argument(Op op, const std::string& type) {
  const Value list = op.operand(0);
  if (!list.type().is_pointer()) refuse("it has no address of a va_list");
  schedule_.access(Effects::storing(Effects::memory));
  schedule_.add_effects(Effects::calling());
  // Where `va_list` is an array, its element's address stands for it.
  const Expression pointer = take(list);
  const bool is_element = list.type().pointee().stripped().name() == "__va_list_tag";
  const Code code =
      is_element ? cast(pointer, list.type()).code : dereference(pointer, list.type().pointee()).code;
  return typed(invoke("__builtin_va_arg", code.item() + ", " + type), op.type());
}

}  // namespace optree::emit

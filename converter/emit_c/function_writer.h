// Writes one definition as C: a function with those nested in it, or a variable's initializer.
// Each section's functions are in the file that it names.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "emit_c/schedule.h"
#include "emit_c/unit_writer.h"

namespace optree::emit {

class FunctionWriter {
 public:
  /// The lines of a `function_decl` or `var_decl`, to stand at file scope.
  static Block write(UnitWriter& unit, Op definition);

 private:
  /// A body's statements, and the value that it yields after them.
  struct Outcome {
    Block lines;
    Expression value;
    Effects effects;
  };
  /// A function or an OpenMP region: what has its own copy of the temporaries that outlive their block.
  struct Frame {
    Value result;
    Block declarations;
  };

  // functions.cpp
  explicit FunctionWriter(UnitWriter& unit);
  const std::string& name_of_register(Value value);
  Block variable_definition(Op op);
  Block function_definition(Op op);
  std::string function_head(Op op);
  Block frame(Op body);
  void declare_early(Value local, Block& lines);
  void plan_temporaries(Op function);
  bool is_declared_in_place(Value local) const;
  std::string local_declaration(Value local, const std::string& declarator);
  void declare(Op op);
  void declare_variable_size(Op op);
  void bound(Op op);
  void static_local(Op op);
  std::string lasting_temporary(const std::function<std::string(const std::string&)>& declaration);
  void cleanup(Op op);

  // statements.cpp
  void run(Op op);
  void perform(Op op);
  void run_body(Op body);
  bool statement(Op op);
  Outcome outcome(Op body);
  Block statements(Op body);
  Block braced(std::string head, Block body);
  Expression yielded(Op body);
  void read_unused_yield(Op body, Op receiver);
  std::string result_variable(Op op);
  Block assigning(Outcome arm, const std::string& variable);
  void sequence(Op op, Op body);
  void block(Op op);
  void conditional(Op op);
  Block if_statement(const Code& condition, Block chosen, Block otherwise);
  void short_circuit(Op op);

  // jumps.cpp
  bool jump(Op op);
  std::string header_part(Op body);
  std::string loop_initializer(Op op);
  Block breakable_body(Op op, Op body);
  void loop(Op op);
  std::string label_for(Op op);
  void leave(Op op);
  void case_label(Op op);
  void return_statement(Op op);
  void assembly(Op op);

  // values.cpp
  void define(Op op, Expression expression);
  Expression take(Value value);
  Expression operand(Value value);
  Expression pinned(Value value);
  Expression fitted(Expression expression, Type type);
  void drop(Value value);
  Expression assignable(Value value, Type type);
  Expression typed(Code code, Type type) { return {std::move(code), types_.identity(type)}; }
  Expression cast(Expression expression, Type type);
  Expression wrapped(Expression expression, Type type);
  Expression conversion(Op op);
  Expression integer(std::string_view decimal, Type type, std::string_view enumerator = {});
  Expression complex(Op op);
  void capture_elements(Op constructor);
  std::string initializer(Value value, Type type);
  std::string braces(Op op);

  // places.cpp
  Expression place(Value value);
  Expression derived_place(Op op);
  Expression whole(Value value);
  Expression address(Value value);
  Expression address_of(Op op);
  Expression dereference(Expression pointer, Type type);
  Expression reinterpreted(const Code& pointer, Type type, std::string_view byte_order = {});
  Expression component(Op op);
  Expression element(Op op);
  Expression bits(Op op);
  Expression view(Op op);
  Expression displaced(Expression pointer, Type type, Value bytes, bool backwards = false);

  // stores.cpp
  std::uint64_t storage_of(Value place) const;
  Expression load(Op op);
  void store(Op op);
  Expression assignment(Value destination, Value source);
  Code copy_of_array(Value destination, Value source);
  void store_through_copy(Op op);
  void defer_argument(Op op);
  Code copy_of_variable_size(Value destination, Value source);
  void step(Op op);
  void save(Op op);
  void temporary_object(Op op);

  // operators.cpp
  Expression operation(Op op);
  Expression arithmetic(Op op, std::string_view symbol);
  Expression comparison(Op op, std::string_view symbol);
  Expression truth(Code code) {
    return {.code = std::move(code), .type = types_.identity("int"), .is_truth = true};
  }
  Expression computed(Code code, Type type);
  Expression distance(Op op);
  Expression logic(Op op);
  Expression unordered(Op op);
  Expression absolute(Op op);
  Expression rotation(Op op);
  Expression rounded_division(Op op);
  Expression vector_operation(Op op);

  // calls.cpp
  void call(Op op);
  Code argument(Op call, Value value, Type declared);
  Code callee(Op op);
  Code mistyped_callee(Op op, const Code& function);
  bool fits_prototype(Op op, Type function);
  void internal_call(Op op);
  void overflowing_call(Op op, std::string_view operation);
  Expression next_argument(Op op, const std::string& type);

  // openmp.cpp
  bool directive(Op op);

  void write_construct(std::span<const Op> parts);
  std::string directive_line(std::span<const Op> parts);
  std::vector<std::string> loop_headers(Op role, std::size_t levels);
  Block loop_nest(Op op);

  // openmp_atomics.cpp
  void atomic(Op op);
  Code atomic_value(Op op, Op update, const Code& target);
  void atomic_loop(Op op, const Code& target, const std::string& captured);

  // openmp_clauses.cpp
  std::string clause(Op op, std::string_view directive);
  std::string clause_value(Op op, std::string_view name);
  std::string clause_item(Op op);

  UnitWriter& unit_;
  const Usage& usage_;
  Names& names_;
  Types& types_;
  Schedule schedule_;
  Names labels_;
  std::size_t initializer_depth_ = 0;

  /// By id, the names of locals, labels, nested functions and named loops.
  std::unordered_map<std::uint32_t, std::string> local_names_;
  /// By the id of a function or of an OpenMP region's body, the temporaries that it declares.
  std::unordered_map<std::uint32_t, std::vector<Value>> frame_locals_;
  std::vector<Frame> frames_;
  /// What a `break` and a `continue` of C would belong to here. A `loop_expr` and a `switch_expr` count too.
  struct Enclosing {
    Op breakable;
    Op loop;
  } enclosing_;
  /// The operation whose body is being written straight into a pair of braces.
  Op braced_body_;
  /// The variables of the OpenMP loop whose header is being written.
  std::vector<Value> induction_variables_;
  /// By the id of a load in an atomic update, the variable that holds the old value.
  std::unordered_map<std::uint32_t, Expression> substitutes_;
};

/// The operator of C that a kind stands for; empty if there is none.
std::string_view symbol_of(Kind kind);
/// The `return_expr` that a call with `must_tail` belongs to.
Op return_after(Op call);
/// The real or imaginary part of an object of this type.
Code complex_part(const Code& whole, Type type, bool is_real);
/// The field that a place is, if it is a bit-field.
Attributes bit_field_of(Value place);
/// Whether it is a compound literal that is only copied, so that it needs no object of its own.
bool is_copied_literal(Op op);
/// The variable whose `cleanup` attribute gives exactly this `try_finally_expr`; null if there is none.
Value cleaned_variable(Op op);

}  // namespace optree::emit

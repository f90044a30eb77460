// Functions and their locals.
#include "emit_c/function_writer.h"
#include "emit_c/gcc_attributes.h"
#include "emit_c/literals.h"
#include "optree/stack.h"

namespace optree::emit {
namespace {

std::string_view wanted_name(Value local) {
  if (!local.name().empty()) return local.name();
  if (local.is(RegisterKind::result_decl)) return "result";
  if (local.is(RegisterKind::parm_decl)) return "unnamed";
  const std::string_view holds = local.attributes().text(Key::holds);
  return holds == "save_expr" ? "saved" : holds == "compound_literal_expr" ? "literal" : "slot";
}

/// Whether the body is written without braces of its own, straight into its parent's.
bool is_flattened(Op body) {
  return body.is(Kind::compound_expr) || (body.is(Kind::bind_expr) && body.registers().empty()) ||
         (body.is(Kind::do_) && body.parent().is(Kind::try_finally_expr)) || body.is(Kind::try_finally_expr);
}

/// Whether nothing of `block` runs after `op`.
bool ends_block(Op op, Op block) {
  while (!op.next() || op.next().is(Kind::yield)) {
    if (op.parent() == block) return true;
    if (!op.parent().is(Kind::do_) || !op.parent().parent().is(Kind::try_finally_expr)) break;
    op = op.parent().parent();
  }
  return false;
}

/// The `try_finally_expr` that follows a variable's declaration because of its `cleanup` attribute.
Op cleanup_after(Op declaration) {
  const Op next = declaration ? declaration.next() : Op();
  return next.is(Kind::try_finally_expr) && cleaned_variable(next) ? next : Op();
}

}  // namespace

Value cleaned_variable(Op op) {
  const Op declaration = op.previous();
  const Value variable = declaration.is(Kind::decl_expr) ? declaration.operand(0) : Value();
  if (!variable || !variable.attributes().gcc_attribute("cleanup") || !ends_block(op, variable.owner()))
    return {};
  const Op call = op.child(Kind::cleanup).last_child();
  if (!call.is(Kind::call_expr) || call.operands().size() != 2 || !call.operand(0).is_global()) return {};
  Op step = call;
  for (Value argument = call.operand(1); argument != variable; argument = step.operand(0)) {
    step = step.previous();
    if (!step || argument != step.result() || (!step.is(Kind::nop_expr) && !step.is(Kind::addr_expr)))
      return {};
  }
  return step.is(Kind::addr_expr) && !step.previous() ? variable : Value();
}

Block FunctionWriter::write(UnitWriter& unit, Op definition) {
  FunctionWriter writer(unit);
  try {
    writer.schedule_.begin(definition);
    return with_enough_stack([&] {
      return definition.is(Kind::var_decl) ? writer.variable_definition(definition)
                                           : writer.function_definition(definition);
    });
  } catch (const Inexpressible& reason) {
    unit.refuse_at(writer.schedule_.current(), reason);
  }
}

FunctionWriter::FunctionWriter(UnitWriter& unit)
    : unit_(unit),
      usage_(unit.usage()),
      names_(unit.names()),
      types_(unit.types()),
      schedule_(types_, unit.conventions().temporary_prefix) {}

const std::string& FunctionWriter::name_of_register(Value value) {
  if (value.is(RegisterKind::label_decl) && frames_.empty()) refuse("a label is used outside its function");
  if (value.is_global()) {
    const std::string& name = unit_.require(value);
    if (name.empty()) refuse("no program can name the built-in function that it uses");
    return name;
  }
  std::string& name = local_names_[value.id().index];
  if (!name.empty()) return name;
  if (!value.is(RegisterKind::label_decl)) refuse("a variable is used outside its scope");
  return name = labels_.claim_local(value.name().empty() ? "label" : value.name());
}

Block FunctionWriter::variable_definition(Op op) {
  const bool was_constant = std::exchange(schedule_.is_constant, true);
  Block lines;
  schedule_.nested([&] {
    schedule_.begin(op);
    lines = unit_.variable_definition(op, [&] {
      run_body(op);
      return op.yielded() ? initializer(op.yielded(), op.operand(0).type()) : "";
    });
  });
  schedule_.is_constant = was_constant;
  return lines;
}

Block FunctionWriter::function_definition(Op op) {
  const Names::Scope scope(names_);
  if (op.attributes().text(Key::stage) == "lowered")
    refuse("its body is GIMPLE or RTL, which the export does not hold");
  const std::string head = function_head(op);
  plan_temporaries(op);
  Block body = frame(op);
  frames_.emplace_back();
  for (const Value each : op.registers()) {
    if (each.is(RegisterKind::label_decl) && usage_.is_captured(each))
      body.push_front({Shape::declaration, "__label__ " + name_of_register(each) + ';'});
  }
  frames_.pop_back();
  return braced(head, std::move(body));
}

std::string FunctionWriter::function_head(Op op) {
  const Value function = op.operand(0);
  const Type type = function.type();
  if (is_variable(type.returns())) refuse("it returns a type of variable size");
  std::string declarations;
  std::string names;
  std::string old_style;
  bool is_prototyped = !type.layout().flag(Key::unprototyped);
  std::size_t index = 0;
  for (const Value each : op.registers()) {
    if (!each.is(RegisterKind::parm_decl)) continue;
    if (is_variable(each.type())) refuse("a parameter has a type of variable size");
    const std::string name = local_names_[each.id().index] = names_.claim_local(wanted_name(each));
    const std::string declaration = types_.declare_object(each.type(), name);
    append_item(declarations, declaration);
    append_item(names, name);
    old_style += ' ' + declaration + ';';
    // After a prototype, an old-style definition may have narrower parameters than it says.
    if (is_prototyped && (index >= type.parameters().size() ||
                          type.parameters()[index++].type().size() != each.type().size())) {
      is_prototyped = false;
      if (function.is_global()) unit_.require(function);
    }
  }
  if (type.layout().flag(Key::variadic)) append_item(declarations, "...");
  const std::string& name = function.is_global() ? unit_.define(function) : name_of_register(function);
  const std::string list = !is_prototyped ? names : declarations.empty() ? "void" : declarations;
  // Some attributes need the prototype, and its declaration already has them all.
  const bool is_declared = !is_prototyped && !type.layout().flag(Key::unprototyped) && function.is_global();
  std::string own = is_declared ? "" : unit_.attributes_of(function);
  if (unit_.conventions().is_sanitized) append_item(own, checks_added_by_parser);
  const std::string attributes = attribute_clause(own);
  return (attributes.empty() ? "" : attributes.substr(1) + '\n') + unit_.function_specifiers(function) +
         types_.declare_plain(type.returns(), invoke(name, list).text) + (is_prototyped ? "" : old_style);
}

// A temporary that one OpenMP region uses is declared in it, so that each thread has its own.
void FunctionWriter::plan_temporaries(Op function) {
  for (const Value each : function.registers()) {
    const bool is_variable = each.is(RegisterKind::var_decl) || each.is(RegisterKind::result_decl);
    if (!is_variable || !usage_.is_used(each)) continue;
    Op home = usage_.region_of(each.uses().front().user());
    while (home && !usage_.stays_inside(each, home)) home = usage_.region_of(home.parent());
    frame_locals_[(home && usage_.contains(function, home) ? home : function).id().index].push_back(each);
  }
}

Block FunctionWriter::frame(Op body) {
  const Names::Scope scope(names_);
  frames_.emplace_back();
  for (const Value each : frame_locals_[body.id().index]) {
    if (each.is(RegisterKind::result_decl)) frames_.back().result = each;
    Block lines;
    declare_early(each, lines);
    append(frames_.back().declarations, std::move(lines));
  }
  Block lines = statements(body);
  lines.splice(lines.begin(), frames_.back().declarations);
  frames_.pop_back();
  return lines;
}

std::string FunctionWriter::lasting_temporary(
    const std::function<std::string(const std::string&)>& declaration) {
  if (schedule_.is_constant) refuse("a static initializer is not constant in C");
  std::string name = schedule_.new_temporary();
  frames_.back().declarations.push_back({Shape::declaration, declaration(name) + ';'});
  return name;
}

void FunctionWriter::declare_early(Value local, Block& lines) {
  if (is_copied_literal(only_user(local))) return;
  const std::string name = local_names_[local.id().index] = names_.claim_local(wanted_name(local));
  if (!local.is_place() || is_declared_in_place(local)) return;
  if (!is_variable(local.type())) {
    lines.push_back(
        {Shape::declaration, local_declaration(local, types_.declare_writable(local.type(), name)) + ';'});
  } else if (usage_.is_used(local)) {
    refuse("an object of variable size is used outside its declaration's scope");
  }
}

bool FunctionWriter::is_declared_in_place(Value local) const {
  const Op declaration = usage_.first_user(local);
  if (!declaration.is(Kind::decl_expr) || declaration.operand(0) != local ||
      !usage_.stays_after(local, declaration))
    return false;
  Op body = declaration.parent();
  while (is_flattened(body)) body = body.parent();
  return body == local.owner();
}

std::string FunctionWriter::local_declaration(Value local, const std::string& declarator) {
  const Attributes attributes = local.attributes();
  std::string list = kept_attributes(attributes);
  // Spelling a type without its `const` or its size may also take its alignment away.
  const Type spelled = is_variable(local.type())                 ? fixed_element(local.type())
                       : local.type().has_qualifier(Key::const_) ? local.type().stripped()
                                                                 : local.type();
  if (attributes.has(Key::align) || !spelled || spelled.align() < local.type().align())
    append_item(list, aligned_attribute(attributes.number(Key::align).value_or(local.type().align())));
  if (const Op op = cleanup_after(usage_.first_user(local)); op && is_declared_in_place(local))
    append_item(list,
                invoke("cleanup", name_of_register(op.child(Kind::cleanup).last_child().operand(0))).text);
  if (!attributes.has(Key::asm_name)) return declarator + attribute_clause(list);
  return "register " + declarator + " __asm__(" + string_literal(attributes.text(Key::asm_name)) + ')' +
         attribute_clause(list);
}

void FunctionWriter::declare(Op op) {
  const Value local = op.operand(0);
  if (local && local.is(RegisterKind::function_decl)) {
    const std::string declarator =
        types_.declare_function(local.type(), name_of_register(local), Attribute().items());
    return schedule_.add(Shape::declaration,
                         "auto " + declarator + attribute_clause(unit_.attributes_of(local)) + ';');
  }
  run_body(op);
  schedule_.begin(op);
  if (!local || !local.is_place()) return;
  if (is_variable(local.type())) return declare_variable_size(op);
  const Value initial = op.operand(1);
  if (!is_declared_in_place(local) || usage_.first_user(local) != op) {
    if (initial) schedule_.discard(assignment(local, initial));
    return;
  }
  const std::string& name = name_of_register(local);
  const std::string text = local_declaration(local, initial ? types_.declare_object(local.type(), name)
                                                            : types_.declare_writable(local.type(), name));
  schedule_.add(Shape::declaration, text + (initial ? " = " + initializer(initial, local.type()) : "") + ';');
}

// int a[n][m]   becomes   int a[n * m]
void FunctionWriter::declare_variable_size(Op op) {
  const Value local = op.operand(0);
  const Op initial = op.operand(1) ? op.operand(1).producer() : Op();
  const bool is_zeroed = initial.is(Kind::constructor) && !initial.attributes().has(Key::elements);
  if (!op.yielded() || (op.operand(1) && !is_zeroed) || usage_.first_user(local) != op)
    refuse("an object of variable size has no size, or an initializer");
  const Type element = fixed_element(local.type());
  const std::int64_t unit = element ? element.size().value_or(0) / 8 : 1;
  const Expression bytes = operand(op.yielded());
  const Code length = unit == 1 ? bytes.code
                      : bytes.count && bytes.factor == unit
                          ? bytes.count
                          : binary(bytes.code, "/", {std::to_string(std::max<std::int64_t>(unit, 1))});
  const std::string name = name_of_register(local) + '[' + length.item() + ']';
  schedule_.add(Shape::declaration, local_declaration(local, types_.declare_elements(local.type(), name)) +
                                        (is_zeroed ? " = {};" : ";"));
}

void FunctionWriter::bound(Op op) {
  const Type array = op.attributes().type(Key::type);
  if (!types_.needs_bound(array)) return drop(op.operand(0));
  const std::string name = lasting_temporary([](const std::string& given) { return "long " + given; });
  types_.set_bound(array, name);
  schedule_.access(Effects::storing(Effects::memory));
  schedule_.add(Shape::expression, name + " = " + take(op.operand(0)).code.item());
}

void FunctionWriter::static_local(Op op) {
  const Value global = op.operand(0);
  if (unit_.is_declared(global) || !usage_.stays_after(global, op)) return void(unit_.require(global));
  unit_.rename(global, names_.claim_local(wanted_name(global)));
  append(schedule_.lines(), variable_definition(op));
}

// A cleanup that no attribute of the source gives becomes one:
//   { void cleanup(char *) { ... }  char guard __attribute__((cleanup(cleanup))); ... }
void FunctionWriter::cleanup(Op op) {
  const Value variable = cleaned_variable(op);
  if (variable && is_declared_in_place(variable)) return sequence(op, op.child(Kind::do_));
  for (const Op inner : op.child(Kind::cleanup).subtree()) {
    if (info(inner.kind()).effect == Effect::jumps) refuse("its cleanup has a jump or a loop");
  }
  const std::string function = schedule_.new_temporary();
  const std::string guard = schedule_.new_temporary();
  const std::string result = result_variable(op);
  Block lines = braced("void " + function + "(char *" + guard + ')', statements(op.child(Kind::cleanup)));
  lines.push_back(
      {Shape::declaration, "char " + guard + attribute_clause(invoke("cleanup", function).text) + ';'});
  append(lines, assigning(outcome(op.child(Kind::do_)), result));
  schedule_.add(braced("", std::move(lines)));
}

}  // namespace optree::emit

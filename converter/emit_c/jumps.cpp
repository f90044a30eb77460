// Loops, switches, jumps and asm.
#include <algorithm>

#include "code/loops.h"
#include "emit_c/function_writer.h"
#include "emit_c/gcc_attributes.h"
#include "emit_c/literals.h"

namespace optree::emit {
namespace {

bool steps(Op loop, Value variable) {
  const auto body = loop.child(Kind::step).subtree();
  return std::any_of(body.begin(), body.end(),
                     [&](Op op) { return op.operand(0) == variable && !op.is(Kind::load); });
}

}  // namespace

/// Returns whether `op` is one of these.
bool FunctionWriter::jump(Op op) {
  switch (op.kind()) {
    case Kind::while_stmt:
    case Kind::do_stmt:
    case Kind::for_stmt: loop(op); break;
    case Kind::loop_expr: schedule_.add(braced("for (;;)", breakable_body(op, op))); break;
    case Kind::switch_stmt:
    case Kind::switch_expr: {
      const std::string head = label_for(op) + "switch (" + operand(op.operand(0)).code.item() + ')';
      schedule_.add(braced(head, breakable_body(op, op)));
      break;
    }
    case Kind::case_label_expr: case_label(op); break;
    case Kind::break_stmt:
    case Kind::continue_stmt:
    case Kind::exit_expr: leave(op); break;
    case Kind::label_expr: {
      const std::string attributes = attribute_clause(kept_attributes(op.operand(0).attributes()));
      schedule_.add(Shape::label,
                    name_of_register(op.operand(0)) + ':' + attributes + (attributes.empty() ? "" : ";"));
      break;
    }
    case Kind::goto_expr: {
      const Value target = op.operand(0);
      schedule_.add(Shape::statement, "goto " +
                                          (target.is_register() ? name_of_register(target)
                                                                : prefix("*", operand(target).code).text) +
                                          ';');
      break;
    }
    case Kind::return_expr: return_statement(op); break;
    default: return false;
  }
  return true;
}

/// A loop's condition or step, as one expression.
std::string FunctionWriter::header_part(Op body) {
  Outcome part = outcome(body);
  const bool is_list = std::all_of(part.lines.begin(), part.lines.end(),
                                   [](const Line& line) { return line.shape == Shape::expression; });
  if (part.value.code) part.lines.push_back({Shape::expression, part.value.code.item()});
  std::string text;
  if (is_list) {
    for (const Line& line : part.lines) append_item(text, line.text);
    return text;
  }
  part.lines.push_front({Shape::open, "({"});
  part.lines.push_back({Shape::close, "})"});
  Page page;
  page.write(part.lines);
  text = page.take();
  text.pop_back();
  return text;
}

/// Takes back the statement before a `for` if it starts the variable that the loop steps.
std::string FunctionWriter::loop_initializer(Op op) {
  Block& lines = schedule_.lines();
  const Op before = op.previous();
  if (lines.empty() || !before || lines.back().origin != before || !before.operand(1) ||
      !steps(op, before.operand(0)))
    return ";";
  const bool declares_for_loop = before.is(Kind::decl_expr) && lines.back().shape == Shape::declaration &&
                                 before.operand(0).owner() == op.parent() && !op.next();
  if (lines.back().shape != Shape::expression && !declares_for_loop) return ";";
  std::string text = std::move(lines.back().text);
  lines.pop_back();
  return declares_for_loop ? text : text + ';';
}

Block FunctionWriter::breakable_body(Op op, Op body) {
  const Enclosing outer = std::exchange(enclosing_, {op, is_switch(op) ? enclosing_.loop : op});
  Block lines = is_directive_loop(op) ? frame(body) : statements(body);
  enclosing_ = outer;
  return lines;
}

void FunctionWriter::loop(Op op) {
  schedule_.settle(Effects::anything());
  if (op.is(Kind::for_stmt)) {
    std::string head = label_for(op) + "for (" + loop_initializer(op);
    for (const Kind role : {Kind::cond, Kind::step}) {
      const std::string part = header_part(op.child(role));
      head += (part.empty() ? "" : " ") + part + (role == Kind::cond ? ';' : ')');
    }
    return schedule_.add(braced(std::move(head), breakable_body(op, op.child(Kind::do_))));
  }
  const auto test = [&] {
    const std::string condition = header_part(op.child(Kind::cond));
    return "while (" + (condition.empty() ? "1" : condition) + ')';
  };
  const std::string head = label_for(op) + (op.is(Kind::while_stmt) ? test() : "do");
  Block lines = braced(head, breakable_body(op, op.child(Kind::do_)));
  if (op.is(Kind::do_stmt)) lines.back().text += ' ' + test() + ';';
  // What is left of a macro that expands to nothing.
  if (lines.size() == 2 && lines.back().text == "} while (0);") return;
  schedule_.add(std::move(lines));
}

/// The label that gives a loop or switch its name, with its colon; empty if it has none.
std::string FunctionWriter::label_for(Op op) {
  if (!op.attributes().has(Key::name)) return {};
  return (local_names_[op.id().index] = labels_.claim_local(op.attributes().text(Key::name))) + ": ";
}

void FunctionWriter::leave(Op op) {
  const bool continues = op.is(Kind::continue_stmt);
  const Op target = unit_.jump_targets()[op];
  if (op.attributes().has(Key::name)) {
    if (!target) refuse("it lies outside the body of the loop that it names");
    return schedule_.add(Shape::statement,
                         (continues ? "continue " : "break ") + local_names_[target.id().index] + ';');
  }
  if (!target || target != (continues ? enclosing_.loop : enclosing_.breakable))
    refuse("C's statement would leave another loop or switch");
  schedule_.add(Shape::statement, continues ? "continue;"
                                  : op.is(Kind::break_stmt)
                                      ? "break;"
                                      : "if (" + take(op.operand(0)).code.item() + ") break;");
}

void FunctionWriter::case_label(Op op) {
  const Attributes attributes = op.attributes();
  if (!attributes.has(Key::low)) return schedule_.add(Shape::label, "default:");
  const Op owner = unit_.jump_targets()[op];
  if (!owner) refuse("it lies outside a switch");
  const Type type = owner.operand(0).type();
  const Type written = owner.attributes().type(Key::type);
  const std::string name =
      written && attributes.has(Key::name) ? types_.enumerator(written, attributes.text(Key::name)) : "";
  std::string text = "case " + (name.empty() ? integer(attributes.text(Key::low), type).code.text : name);
  if (attributes.has(Key::high)) text += " ... " + integer(attributes.text(Key::high), type).code.text;
  schedule_.add(Shape::label, text + ':');
}

void FunctionWriter::return_statement(Op op) {
  const Block& lines = schedule_.lines();
  const bool follows_return =
      !lines.empty() && lines.back().origin.is(Kind::return_expr) && lines.back().shape == Shape::statement;
  if (follows_return && is_returned_store(op.previous()) && small_constant(op.previous().operand(1))) return;
  if (const Op stored = op.previous(); is_returned_store(stored))
    return schedule_.add(
        Shape::statement,
        "return " + assignable(stored.operand(1), stored.operand(0).type()).code.item() + ';');
  run_body(op);
  schedule_.begin(op);
  if (op.operand(0)) drop(op.operand(0));
  const Value result = frames_.back().result;
  schedule_.add(Shape::statement,
                result && usage_.is_used(result) ? "return " + name_of_register(result) + ';' : "return;");
}

void FunctionWriter::assembly(Op op) {
  const Attributes attributes = op.attributes();
  schedule_.access(Effects::anything());
  std::vector<std::string> sections(4);
  std::size_t index = 0;
  for (const Key key : {Key::outputs, Key::inputs}) {
    for (const Attribute item : attributes.items(key)) {
      const Attributes each = item.record();
      Value value = op.operand(index++);
      // Only the variable itself, and no copy of it, puts an operand in the register that it names.
      const Value loaded = value.producer().is(Kind::load) ? value.producer().operand(0) : Value();
      if (loaded && loaded.is_register() && loaded.attributes().flag(Key::register_) &&
          loaded.attributes().has(Key::asm_name))
        drop(std::exchange(value, loaded));
      const Code code = value.is_place() ? place(value).code : cast(take(value), value.type()).code;
      append_item(sections[key == Key::outputs ? 0 : 1],
                  (each.has(Key::name) ? '[' + checked_word(each.text(Key::name)) + "] " : "") +
                      string_literal(each.text(Key::constraint)) + " (" + code.text + ')');
    }
  }
  for (const Attribute item : attributes.items(Key::clobbers))
    append_item(sections[2], string_literal(item.text()));
  for (const Value label : op.operands().drop(index)) append_item(sections[3], name_of_register(label));
  std::string text = std::string("__asm__") + (attributes.flag(Key::volatile_) ? " volatile" : "") +
                     (attributes.flag(Key::inline_) ? " inline" : "") + (sections[3].empty() ? "" : " goto") +
                     " (" + string_literal(attributes.text(Key::text));
  while (sections.size() > (attributes.flag(Key::basic) ? 0 : 1) && sections.back().empty())
    sections.pop_back();
  for (const std::string& section : sections) text += section.empty() ? " :" : " : " + section;
  schedule_.add(Shape::statement, text + ");");
}

}  // namespace optree::emit

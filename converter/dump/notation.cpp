// The walk, and statements.
#include "dump/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dump/constants.h"
#include "optree/stack.h"

namespace optree::dump {
namespace {

bool is_jump_or_empty(const Node& node) { return node.is(Kind::goto_expr) || node.is_empty_statement(); }

bool ends_without_semicolon(const Node& node) {
  if (node.form != Node::Form::operation) return true;
  switch (node.op.kind()) {
    case Kind::cond_expr: return !node.type;
    case Kind::bind_expr:
    case Kind::decl_expr:
    case Kind::var_decl:
    case Kind::function_decl:
    case Kind::loop_expr:
    case Kind::switch_expr:
    case Kind::try_catch_expr:
    case Kind::try_finally_expr:
    case Kind::transaction_expr:
    case Kind::constructor: return true;
    default: return name_of(node.op.kind()).ends_with("_cst");
  }
}

}  // namespace

void Notation::function(Op definition) { statement(Node::body_of(definition)); }

void Notation::maybe(std::string_view text) {
  out_.either([&] { put(text); }, [] {});
}

void Notation::write(const Node& node) {
  if (!out_.visit(node.form == Node::Form::list ? Op() : node.op)) return;
  switch (node.form) {
    case Node::Form::absent: return;
    case Node::Form::declaration:
    case Node::Form::stand_in: return reference(node);
    case Node::Form::callee: return name(node.value);
    case Node::Form::operation: {
      const auto in_full = [&] { with_enough_stack([&] { operation(node); }); };
      return node.is(Kind::save_expr) || node.is(Kind::target_expr) ? out_.repeatable(node.op, in_full)
                                                                    : in_full();
    }
    case Node::Form::list: break;
  }
  bool is_first = true;
  for (const Node& each : node.statements()) {
    if (!std::exchange(is_first, false)) new_line();
    statement(each);
  }
}

void Notation::statement(const Node& node) {
  write(node);
  if (!ends_without_semicolon(node)) put(";");
}

void Notation::braced(const Node& node) {
  ++depth_, new_line(), put("{");
  ++depth_, new_line(), statement(node);
  --depth_, new_line(), put("}");
  --depth_;
}

void Notation::operation(const Node& node) {
  if (!constant(node) && !expression(node) && !control(node)) unknown(node);
}

bool Notation::control(const Node& node) {
  const Attributes attributes = node.op.attributes();
  switch (node.op.kind()) {
    case Kind::bind_expr: block(node); break;
    case Kind::var_decl:
    case Kind::function_decl:
    case Kind::decl_expr:
      declaration({node.op.operand(0) ? node.op.operand(0) : attributes.global(Key::global), attributes});
      break;
    case Kind::try_catch_expr:
    case Kind::try_finally_expr: protected_region(node); break;
    case Kind::label_expr: write(node.first()), put(":"); break;
    case Kind::goto_expr: put("goto "), write(node.first()); break;
    case Kind::case_label_expr: case_label(attributes); break;
    case Kind::loop_expr: put("while (1)"), braced(Node::body_of(node.op)); break;
    case Kind::exit_expr: put("if ("), write(node.first()), put(") break"); break;
    case Kind::switch_expr:
      put("switch ("), write(node.first()), put(")"), braced(Node::body_of(node.op));
      break;
    case Kind::asm_expr: assembly(node); break;
    case Kind::error_mark: put("<<< error >>>"); break;
    case Kind::debug_begin_stmt: put("# DEBUG BEGIN STMT"); break;
    case Kind::return_expr: {
      const Node returned = node.first();
      put(returned ? "return " : "return");
      if (returned.is(Kind::modify_expr)) out_.visit(returned.op);
      write(returned.is(Kind::modify_expr) ? returned.operands()[1] : returned);
      break;
    }
    case Kind::predict_expr:
      put(fmt::format("// predicted {} by {} predictor.", attributes.flag(Key::taken) ? "likely" : "unlikely",
                      attributes.text(Key::predictor)));
      break;
    case Kind::transaction_expr:
      put(attributes.flag(Key::relaxed) ? "__transaction_relaxed" : "__transaction_atomic");
      if (attributes.flag(Key::outer)) put(" [[outer]]");
      braced(Node::body_of(node.op));
      break;
    default: return false;
  }
  return true;
}

void Notation::block(const Node& node) {
  put("{");
  ++depth_;
  const std::vector<Declared> declared = declarations_of(node.op);
  for (const Declared& each : declared) new_line(), declaration(each);
  if (!declared.empty()) out_.new_line(0);
  new_line(), statement(Node::body_of(node.op));
  --depth_, new_line(), put("}");
}

// GCC tells a statement from a list that holds only it, and no statement from an empty list.
void Notation::if_else(const std::vector<Node>& operands) {
  const Node& then = operands[1];
  const Node& otherwise = operands[2];
  put("if ("), write(operands[0]), put(")");
  const auto is_empty = [](const Node& arm) {
    return arm.form == Node::Form::list && arm.statements().empty();
  };
  const auto else_part = [&] { new_line(), put("else"), braced(otherwise); };
  const auto long_form = [&] {
    is_empty(then) ? out_.either([&] { braced(then); }, [] {}) : braced(then);
    if (!is_empty(otherwise) && !otherwise.is_empty_statement()) return else_part();
    out_.rarely(else_part);
  };
  if (!is_jump_or_empty(then) || !is_jump_or_empty(otherwise)) return long_form();
  const auto short_form = [&] {
    put(" "), statement(then);
    if (!otherwise.is_empty_statement()) put(" else "), statement(otherwise);
  };
  out_.either(short_form, long_form);
}

void Notation::protected_region(const Node& node) {
  const std::vector<Node> operands = node.operands();
  put("try"), braced(operands[0]);
  new_line(), put(node.is(Kind::try_catch_expr) ? "catch" : "finally");
  if (!operands[1].is(Kind::eh_else_expr)) return braced(operands[1]);
  const std::vector<Node> paths = operands[1].operands();
  braced(paths[0]), new_line(), put("else"), braced(paths[1]);
}

void Notation::case_label(Attributes attributes) {
  if (!attributes.has(Key::low)) return put("default:");
  put("case "), put(integer_text(attributes.text(Key::low), {}));
  if (attributes.has(Key::high)) put(" ... "), put(integer_text(attributes.text(Key::high), {}));
  put(":");
}

void Notation::assembly(const Node& node) {
  const Attributes attributes = node.op.attributes();
  put(attributes.flag(Key::volatile_) ? "__asm__ __volatile__(" : "__asm__(");
  out_.verbatim(string_text(attributes.text(Key::text)));
  std::size_t operand = 0;
  for (const Key key : {Key::outputs, Key::inputs, Key::clobbers}) {
    if (key != Key::clobbers || attributes.has(key)) put(":");
    bool is_first = true;
    for (const Attribute item : attributes.items(key)) {
      if (!std::exchange(is_first, false)) put(", ");
      if (key == Key::clobbers) {
        out_.verbatim(string_text(item.text()));
        continue;
      }
      if (item.record().has(Key::name)) out_.verbatim(string_text(item.record().text(Key::name))), put(" ");
      out_.verbatim(string_text(item.record().text(Key::constraint)));
      put(" "), write(Node::of(node.op.operand(operand++)));
    }
  }
  put(")");
}

/// GCC's form for the codes that its printer does not know: the code, then a line for each operand.
void Notation::unknown(const Node& node) {
  const Op op = node.op;
  if (node.code().starts_with("omp_") || node.code().starts_with("oacc_"))
    out_.unsupported("GCC's notation for OpenMP and OpenACC is not implemented");
  put("<<< Unknown tree: "), put(node.code());
  ++depth_;
  if (op.is(Kind::aggr_init_expr)) new_line(), put(std::to_string(op.operands().size() + 1));
  if (op.is(Kind::call_expr)) new_line(), put(std::to_string(op.operands().size() + 2));
  if (op.is(Kind::compound_literal_expr)) {
    new_line(), variable(op.operand(0));
  } else if (op.is(Kind::bind_expr)) {
    out_.unsupported("GCC writes a statement expression that is called with its internal block");
    new_line(), block(node);
  } else if (!op.is(Kind::ptrmem_cst)) {
    for (const Node& each : node.operands()) new_line(), write(each);
  }
  bool is_first = true;
  for (const Attribute thrown : op.attributes().items(Key::throws)) {
    std::exchange(is_first, false) ? new_line() : put(", ");
    type(thrown.type());
  }
  --depth_;
  put(" >>>");
}

}  // namespace optree::dump

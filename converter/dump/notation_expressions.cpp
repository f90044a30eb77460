// Constants, operators and calls.
#include <fmt/format.h>

#include <array>
#include <utility>

#include "dump/constants.h"
#include "dump/notation.h"

namespace optree::dump {
namespace {

enum class Shape : std::uint8_t { other, infix, prefix, postfix, angled };

constexpr int unary = 14;
constexpr int member_access = 15;
constexpr int atom = 16;

struct Operator {
  Shape shape = Shape::other;
  int priority = atom;
  std::string_view text = {};  ///< What opens it, if it is angled.
};

const Operator& operator_of(Kind kind) {
  static const auto table = [] {
    using enum Kind;
    std::array<Operator, 256> all;
    const auto add = [&](Shape shape, int priority,
                         std::initializer_list<std::pair<Kind, std::string_view>> rows) {
      for (const auto& [each, text] : rows) all[static_cast<std::size_t>(each)] = {shape, priority, text};
    };
    // clang-format off
    add(Shape::other, 1, {{compound_expr, ""}, {bind_expr, ""}});
    add(Shape::other, 2, {{modify_expr, ""}, {init_expr, ""}});
    add(Shape::other, 3, {{cond_expr, ""}});
    add(Shape::infix, 4, {{truth_or_expr, " || "}, {truth_orif_expr, " || "}});
    add(Shape::infix, 5, {{truth_and_expr, " && "}, {truth_andif_expr, " && "}});
    add(Shape::infix, 6, {{bit_ior_expr, " | "}});
    add(Shape::infix, 7, {{bit_xor_expr, " ^ "}, {truth_xor_expr, " ^ "}});
    add(Shape::infix, 8, {{bit_and_expr, " & "}});
    add(Shape::infix, 9, {{eq_expr, " == "}, {ne_expr, " != "}});
    add(Shape::infix, 10, {{lt_expr, " < "}, {le_expr, " <= "}, {gt_expr, " > "}, {ge_expr, " >= "}, {ltgt_expr, " <> "},
                           {unlt_expr, " u< "}, {unle_expr, " u<= "}, {ungt_expr, " u> "}, {unge_expr, " u>= "},
                           {uneq_expr, " u== "}, {ordered_expr, " ord "}, {unordered_expr, " unord "}});
    add(Shape::infix, 11, {{lshift_expr, " << "}, {rshift_expr, " >> "}, {lrotate_expr, " r<< "}, {rrotate_expr, " r>> "}});
    add(Shape::infix, 12, {{plus_expr, " + "}, {pointer_plus_expr, " + "}, {minus_expr, " - "}, {pointer_diff_expr, " - "}});
    add(Shape::infix, 13, {{mult_expr, " * "}, {mult_highpart_expr, " h* "}, {trunc_div_expr, " / "}, {rdiv_expr, " / "},
                           {ceil_div_expr, " /[cl] "}, {floor_div_expr, " /[fl] "}, {round_div_expr, " /[rd] "},
                           {exact_div_expr, " /[ex] "}, {trunc_mod_expr, " % "}, {ceil_mod_expr, " %[cl] "},
                           {floor_mod_expr, " %[fl] "}, {round_mod_expr, " %[rd] "}});
    add(Shape::prefix, unary, {{negate_expr, "-"}, {bit_not_expr, "~"}, {truth_not_expr, "!"}, {indirect_ref, "*"},
                               {addr_expr, "&"}, {preincrement_expr, " ++"}, {predecrement_expr, " --"}});
    add(Shape::postfix, unary, {{postincrement_expr, "++ "}, {postdecrement_expr, "-- "}});
    add(Shape::other, unary, {{nop_expr, ""}, {convert_expr, ""}, {float_expr, ""}, {fix_trunc_expr, ""}, {target_expr, ""}});
    add(Shape::other, member_access, {{call_expr, ""}, {array_ref, ""}, {component_ref, ""}});
    add(Shape::angled, atom, {{min_expr, "MIN_EXPR <"}, {max_expr, "MAX_EXPR <"}, {abs_expr, "ABS_EXPR <"},
                              {absu_expr, "ABSU_EXPR <"}, {non_lvalue_expr, "NON_LVALUE_EXPR <"}, {save_expr, "SAVE_EXPR <"},
                              {complex_expr, "COMPLEX_EXPR <"}, {conj_expr, "CONJ_EXPR <"}, {va_arg_expr, "VA_ARG_EXPR <"},
                              {realpart_expr, "REALPART_EXPR <"}, {imagpart_expr, "IMAGPART_EXPR <"},
                              {vec_cond_expr, " VEC_COND_EXPR < "}, {vec_perm_expr, " VEC_PERM_EXPR < "},
                              {vec_duplicate_expr, " VEC_DUPLICATE_EXPR < "}});
    // clang-format on
    return all;
  }();
  return table[static_cast<std::size_t>(kind)];
}

int priority_of(Node node) {
  while (node.is(Kind::save_expr) || node.is(Kind::non_lvalue_expr)) node = node.first();
  return node.form == Node::Form::operation ? operator_of(node.op.kind()).priority : atom;
}

bool is_function(const Node& node) { return node.value && node.value.is(RegisterKind::function_decl); }
bool is_zero(const Node& node) {
  return node.is(Kind::integer_cst) && node.op.attributes().text(Key::value) == "0";
}

/// The repeated `target_expr` that a slot may stand for.
Node temporary_behind(Node node) {
  while (node.is(Kind::save_expr) || node.is(Kind::non_lvalue_expr)) node = node.first();
  return node.form == Node::Form::declaration ? temporary_of(node.value) : Node();
}

}  // namespace

void Notation::operand(const Node& node, int least_priority) {
  const auto bare = [&] { write(node); };
  const auto enclosed = [&] { put("("), write(node), put(")"); };
  if (least_priority > unary && temporary_behind(node)) return out_.either(bare, enclosed);
  priority_of(node) < least_priority ? enclosed() : bare();
}

void Notation::separated(const std::vector<Node>& nodes, std::string_view separator) {
  for (const Node& each : nodes) {
    if (&each != nodes.data()) put(separator);
    write(each);
  }
}

bool Notation::constant(const Node& node) {
  const Attributes attributes = node.op.attributes();
  const std::string_view value = attributes.text(Key::value);
  switch (node.op.kind()) {
    case Kind::integer_cst:
      if (attributes.has(Key::name)) {
        out_.either([&] { put(integer_text(value, node.type)); }, [&] { put(attributes.text(Key::name)); });
      } else {
        put(integer_text(value, node.type));
      }
      if (attributes.flag(Key::overflow)) put("(OVF)");
      break;
    case Kind::real_cst:
      if (attributes.flag(Key::overflow)) put(" overflow");
      if (value.ends_with("inf")) return put(value == "inf" ? " Inf" : " -Inf"), true;
      value.find("nan") != std::string_view::npos ? put(" Nan") : out_.real(value);
      break;
    case Kind::fixed_cst:
      out_.unsupported("the export does not say where a fixed-point constant has its point"), put(value);
      break;
    case Kind::string_cst: out_.verbatim(string_text(string_bytes(context_.module, node.op))); break;
    case Kind::complex_cst: put("__complex__ ("), separated(node.operands()), put(")"); break;
    case Kind::vector_cst: put("{ "), separated(node.operands()), put(" }"); break;
    case Kind::constructor: constructor(node); break;
    default: return false;
  }
  return true;
}

bool Notation::expression(const Node& node) {
  const Operator& symbol = operator_of(node.op.kind());
  const Attributes attributes = node.op.attributes();
  switch (symbol.shape) {
    case Shape::infix: {
      const std::vector<Node> sides = node.operands();
      operand(sides[0], symbol.priority + 1), put(symbol.text), operand(sides[1], symbol.priority + 1);
      return true;
    }
    case Shape::prefix:
      if (!node.is(Kind::addr_expr) || !(node.first().is(Kind::string_cst) || is_function(node.first())))
        put(symbol.text);
      return operand(node.first(), unary), true;
    case Shape::postfix: return operand(node.first(), unary), put(symbol.text), true;
    case Shape::angled: return put(symbol.text), separated(node.operands()), put(">"), true;
    case Shape::other: break;
  }
  switch (node.op.kind()) {
    case Kind::modify_expr:
    case Kind::init_expr: separated(node.operands(), " = "); break;
    case Kind::nop_expr:
    case Kind::convert_expr:
    case Kind::float_expr:
    case Kind::fix_trunc_expr:
    case Kind::fixed_convert_expr:
    case Kind::addr_space_convert_expr: conversion(node); break;
    case Kind::compound_expr: comma(node); break;
    case Kind::component_ref: component(node); break;
    case Kind::mem_ref: memory_reference(node); break;
    case Kind::call_expr: call(node); break;
    case Kind::obj_type_ref: virtual_callee(node); break;
    case Kind::paren_expr: put("(("), write(node.first()), put("))"); break;
    case Kind::cleanup_point_expr: put("<<cleanup_point "), write(node.first()), put(">>"); break;
    case Kind::placeholder_expr: put("<PLACEHOLDER_EXPR "), type(node.type), put(">"); break;
    case Kind::view_convert_expr:
      put("VIEW_CONVERT_EXPR<"), type(node.type), put(">("), write(node.first()), put(")");
      break;
    case Kind::array_ref:
      operand(node.first(), member_access), put("["), write(Node::of(node.op.operand(1))), put("]");
      break;
    case Kind::target_expr:
      put("TARGET_EXPR <"), name(node.op.operand(0)), put(", "), write(Node::body_of(node.op.first_child())),
          put(">");
      break;
    case Kind::bit_field_ref:
      put("BIT_FIELD_REF <"), write(node.first());
      put(fmt::format(", {}, {}>", attributes[Key::size].number(), attributes[Key::offset].number()));
      break;
    case Kind::bit_insert_expr: {
      const Type inserted = node.op.operand(1).type();
      put("BIT_INSERT_EXPR <"), separated(node.operands());
      put(fmt::format(" ({} bits)>",
                      inserted.is_integral() ? inserted.precision() : inserted.size().value_or(0)));
      break;
    }
    case Kind::annotate_expr:
      put("ANNOTATE_EXPR <"), write(node.first()), put(", "), put(attributes.text(Key::annotation));
      put(node.op.operand(1) ? " " : ""), write(Node::of(node.op.operand(1))), put(">");
      break;
    case Kind::cond_expr: {
      const std::vector<Node> parts = node.operands();
      const auto choice = [&] { write(parts[0]), put(" ? "), write(parts[1]), put(" : "), write(parts[2]); };
      // The export has one void, and GCC writes `if` only for the plain one.
      node.type ? choice() : out_.either([&] { if_else(parts); }, choice);
      break;
    }
    default: return false;
  }
  return true;
}

void Notation::comma(const Node& node) {
  const auto as_exported = [&] { comma_parts(node.operands()); };
  const StoredComma stored = context_.is_default_stage ? stored_comma(node) : StoredComma();
  if (!stored.store) return as_exported();
  out_.either(as_exported, [&] {
    out_.visit(stored.store.op), write(stored.store.first()), put(" = "), comma_parts(stored.parts);
  });
}

/// Either side may be a statement list, which the export dissolves in the body.
void Notation::comma_parts(const std::vector<Node>& parts) {
  if (parts.size() == 2) return statement(parts[0]), put(", "), statement(parts[1]);
  for (const Node& part : parts) {
    &part == &parts.back() ? maybe(", ") : void(out_.rarely([&] { put(", "); }));
    statement(part), put(" ");
  }
}

// GCC leaves the cast out if both types are one node. The export stores equal types once, whatever their
// nodes.
void Notation::conversion(const Node& node) {
  const Node converted = node.first();
  const auto cast = [&] { put("("), type(node.type), put(") "), operand(converted, unary); };
  const bool may_be_same = node.type == converted.type || converted.form == Node::Form::stand_in ||
                           converted.form == Node::Form::list;
  if (!may_be_same) return cast();
  out_.either([&] { operand(converted, unary); }, cast);
}

void Notation::component(const Node& node) {
  const Node whole = node.first();
  const auto through_pointer = [&] {
    out_.visit(whole.op), operand(whole.first(), member_access), put("->");
  };
  const auto direct = [&] { operand(whole, member_access), put("."); };
  if (whole.is(Kind::mem_ref) && is_zero(whole.operands()[1])) {
    out_.either(through_pointer, direct);
  } else {
    whole.is(Kind::indirect_ref) ? through_pointer() : direct();
  }
  field_name(record_of(node.op), node.op.attributes()[Key::member].number());
  const Node offset = Node::of(node.op.operand(1));
  if (!offset) return;
  // The export adds the constant part of the offset, which GCC keeps apart.
  const auto shown = [&](const Node& part) { put("{off: "), write(part), put("}"); };
  if (!offset.is(Kind::plus_expr) || !offset.operands()[1].is(Kind::integer_cst)) return shown(offset);
  out_.either([&] { shown(offset); }, [&] { shown(offset.first()); });
}

void Notation::memory_reference(const Node& node) {
  const std::vector<Node> parts = node.operands();
  const Type pointee = parts[1].type.pointee();
  const auto in_full = [&] {
    put("MEM");
    if (!pointee || !pointee.size() || pointee.size() != node.type.size())
      put(" <"), type(node.type), put("> ");
    put("[("), type(parts[1].type.stripped()), put(")"), write(parts[0]);
    if (!is_zero(parts[1])) put(" + "), write(parts[1]);
    put("]");
  };
  const auto plain = [&] {
    if (parts[0].is(Kind::addr_expr)) return write(parts[0].first());
    const bool is_array = pointee.is(TypeKind::array_type);
    put(is_array ? "(*" : "*"), write(parts[0]), put(is_array ? ")" : "");
  };
  const bool may_be_plain = is_zero(parts[1]) && pointee && pointee == parts[0].type.pointee() &&
                            pointee.stripped() == node.type.stripped();
  may_be_plain ? out_.either(plain, in_full) : in_full();
}

void Notation::constructor(const Node& node) {
  put("{");
  if (const Attributes attributes = node.op.attributes(); attributes.flag(Key::clobber))
    put("CLOBBER"), put(context_.version.clobber_suffix(attributes.text(Key::lifetime)));
  const bool may_hold_raw_data = context_.version.may_hold_raw_data(node.type);
  std::int64_t next = 0;
  bool is_first = true;
  bool follows_run = false;
  for (const Element& element : elements_of(node.op)) {
    if (!std::exchange(is_first, false)) put(", ");
    const auto index = [&] { put(fmt::format("[{}]=", element.index)); };
    if (node.type.is_record()) {
      const auto designator = [&] { put("."), field_name(node.type, element.index), put("="); };
      element.index == next ? out_.either(designator, [] {}) : designator();
    } else if (element.place.has(Key::last)) {
      put(fmt::format("[{} ... {}]=", element.index, element.end - 1));
    } else if (element.index != next && node.type.is(TypeKind::array_type)) {
      index();
    } else if (follows_run && may_hold_raw_data) {
      // GCC counts raw data as one element.
      out_.rarely(index);
    }
    next = element.end;
    follows_run = !element.value;
    element.value ? write(element.value) : packed_run(element, may_hold_raw_data);
  }
  put("}");
}

void Notation::packed_run(const Element& run, bool may_be_raw_data) {
  // Of raw data, GCC shows this many bytes at each end.
  constexpr std::int64_t shown = 10;
  for (Element rest = run; !rest.packed.empty();) {
    if (rest.index != run.index) put(", ");
    if (may_be_raw_data && rest.index == run.index + shown && rest.end - rest.index > shown &&
        out_.rarely([&] { put("..., "); })) {
      while (rest.end - rest.index > shown) rest.take_integer();
    }
    put(integer_text(rest.take_integer(), {}));
  }
}

void Notation::call(const Node& node) {
  const Attributes attributes = node.op.attributes();
  std::vector<Node> arguments = node.operands();
  Node chain;
  if (attributes.flag(Key::static_chain)) chain = arguments.back(), arguments.pop_back();
  if (attributes.has(Key::internal)) {
    put("."), put(attributes.text(Key::internal));
  } else {
    call_name(arguments.front());
    arguments.erase(arguments.begin());
  }
  put(" ("), separated(arguments);
  if (attributes.flag(Key::va_arg_pack)) put(arguments.empty() ? "" : ", "), put("__builtin_va_arg_pack ()");
  put(")");
  if (chain) put(" [static-chain: "), write(chain), put("]");
  if (attributes.flag(Key::return_slot)) put(" [return slot optimization]");
  if (attributes.flag(Key::tail_call)) put(" [tail call]");
  if (attributes.flag(Key::must_tail) && context_.version.shows_must_tail()) put(" [must tail call]");
}

/// GCC shows a callee without what surrounds its name, and even without the index into a table.
void Notation::call_name(Node callee) {
  const Node whole = callee;
  if (callee.is(Kind::non_lvalue_expr)) callee = callee.first();
  while (callee.is(Kind::addr_expr) || callee.is(Kind::indirect_ref) || callee.is(Kind::nop_expr) ||
         callee.is(Kind::convert_expr) || (callee.is(Kind::mem_ref) && is_zero(callee.operands()[1]))) {
    callee = callee.first();
  }
  if (callee.is(Kind::array_ref) && callee.first().code() == "var_decl") callee = callee.first();
  const auto as_unknown = [&](const Node& inner) {
    const Node& shown = whole.form == Node::Form::operation ? whole : inner;
    out_.visit(shown.op), unknown(shown);
  };
  if (callee.value && callee.value.is_global() && is_cxx_) {
    out_.callee(callee.value);
  } else if (const Node temporary = callee.value ? temporary_of(callee.value) : Node()) {
    out_.either([&] { name(callee.value); }, [&] { as_unknown(temporary); });
  } else if (callee.is(Kind::cond_expr)) {
    const std::vector<Node> parts = callee.operands();
    out_.visit(callee.op), put("("), write(parts[0]), put(") ? "), write(parts[1]), put(" : "),
        write(parts[2]);
  } else if (callee.form != Node::Form::operation || callee.is(Kind::array_ref) || callee.is(Kind::mem_ref) ||
             callee.is(Kind::component_ref) || callee.is(Kind::obj_type_ref)) {
    write(callee);
  } else {
    as_unknown(callee);
  }
}

void Notation::virtual_callee(const Node& node) {
  const std::vector<Node> parts = node.operands();
  put("OBJ_TYPE_REF("), write(parts[0]), put(";");
  const Type method = node.type.pointee();
  if (method && !method.parameters().empty())
    put("("), type(method.parameters()[0].type().pointee()), put(")");
  write(parts[1]), put("->");
  put(fmt::format("{}{})", node.op.attributes()[Key::slot].number(), context_.version.slot_suffix()));
}

}  // namespace optree::dump

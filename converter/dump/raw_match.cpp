// Statements and expressions.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "dump/raw_matcher.h"
#include "model/text.h"
#include "optree/stack.h"

namespace optree::dump {
namespace {

using Names = std::array<std::string_view, 4>;

constexpr Names numbered_operands = {"op 0", "op 1", "op 2", "op 3"};

/// The fields in which the dump has a kind's operands.
Names operand_names(Kind kind) {
  switch (kind) {
    case Kind::bind_expr:
    case Kind::loop_expr:
    case Kind::handler:
    case Kind::must_not_throw_expr:
    case Kind::eh_spec_block: return {"body"};
    case Kind::return_expr:
    case Kind::expr_stmt: return {"expr"};
    case Kind::exit_expr: return {"cond"};
    case Kind::label_expr: return {"name"};
    case Kind::goto_expr: return {"labl"};
    case Kind::switch_expr:
    case Kind::switch_stmt: return {"cond", "body"};
    case Kind::while_stmt: return {"cond", "body"};
    case Kind::do_stmt: return {"body", "cond"};
    case Kind::for_stmt: return {"cond", "body", "expr"};
    case Kind::if_stmt: return {"cond", "then", "else"};
    case Kind::try_block: return {"body", "hdlr"};
    case Kind::target_expr: return {"decl", "init", "clnp"};
    case Kind::component_ref: return {"op 0"};
    case Kind::array_ref: return {"op 0", "op 1"};
    default: return numbered_operands;
  }
}

/// For these, the dump has the code and the type, and nothing of what is in them.
bool hides_operands(const Node& node) {
  switch (node.op.kind()) {
    case Kind::annotate_expr:
    case Kind::asm_expr:
    case Kind::bit_cast_expr:
    case Kind::bit_insert_expr:
    case Kind::complex_cst:
    case Kind::compound_literal_expr:
    case Kind::decl_expr:
    case Kind::excess_precision_expr:
    case Kind::function_decl:
    case Kind::mem_ref:
    case Kind::obj_type_ref:
    case Kind::placeholder_expr:
    case Kind::transaction_expr:
    case Kind::truth_and_expr:
    case Kind::truth_or_expr:
    case Kind::truth_xor_expr:
    case Kind::try_catch_expr:
    case Kind::va_arg_expr:
    case Kind::var_decl:
    case Kind::vec_cond_expr:
    case Kind::vec_init_expr:
    case Kind::vec_perm_expr:
    case Kind::vector_cst: return true;
    default: return node.code().starts_with("omp_") || node.code().starts_with("oacc_");
  }
}

bool is_argument(const RawField& field) { return is_decimal_integer(field.name); }

}  // namespace

Verdict RawMatcher::match(Op definition) {
  node(&function_.body(), Node::body_of(definition), function_.body());
  return std::move(verdict_);
}

bool RawMatcher::differ(std::string_view what, std::string_view exported, std::string_view dumped,
                        const RawNode& where) {
  verdict_.result = Verdict::Result::differs;
  verdict_.cause = fmt::format("the {} differs", what);
  verdict_.exported = exported.empty() ? "none" : exported;
  verdict_.dumped = fmt::format("{} (@{} {})", dumped.empty() ? "none" : dumped, where.number, where.kind);
  verdict_.op = op_;
  verdict_.dump_line = where.line;
  return false;
}

bool RawMatcher::decline(std::string_view cause) {
  verdict_.result = Verdict::Result::not_compared;
  verdict_.cause = cause;
  verdict_.op = op_;
  return false;
}

bool RawMatcher::pair_up(const RawNode& dumped, std::uint64_t identity) {
  return std::exchange(partners_[dumped.number], identity + 1) != identity + 1;
}

bool RawMatcher::node(const RawNode* dumped, const Node& exported, const RawNode& parent) {
  return with_enough_stack([&] {
    const bool is_single = dumped && dumped->kind != "statement_list" && dumped->kind != "debug_begin_stmt" &&
                           exported && exported.form != Node::Form::list;
    return is_single ? statement(*dumped, exported) : sequence({&dumped, 1}, exported.statements(), parent);
  });
}

void RawMatcher::flatten(const RawNode* dumped, std::vector<const RawNode*>& statements) {
  if (!dumped || (context_.is_default_stage && dumped->kind == "debug_begin_stmt")) return;
  // A list that contains itself stays a statement, which nothing matches.
  if (dumped->kind != "statement_list" || !pair_up(*dumped, 0)) return statements.push_back(dumped);
  for (const RawField& item : dumped->fields) {
    if (is_argument(item)) with_enough_stack([&] { flatten(function_.target(item), statements); });
  }
  partners_[dumped->number] = 0;
}

bool RawMatcher::sequence(std::span<const RawNode* const> dumped, const std::vector<Node>& exported,
                          const RawNode& parent) {
  std::vector<const RawNode*> statements;
  for (const RawNode* each : dumped) flatten(each, statements);
  const std::size_t common = std::min(statements.size(), exported.size());
  for (std::size_t index = 0; index < common; ++index) {
    if (!statement(*statements[index], exported[index])) return false;
  }
  if (statements.size() > common) return differ("code", "", statements[common]->kind, *statements[common]);
  if (exported.size() == common) return true;
  if (exported[common].op) op_ = exported[common].op;
  return differ("code", exported[common].code(), "", parent);
}

/// One node that is not a list.
bool RawMatcher::statement(const RawNode& dumped, const Node& exported) {
  const Op outer = std::exchange(op_, exported.op ? exported.op : op_);
  if (exported.op) verdict_.shown.push_back(exported.op);
  const std::string_view enumerator =
      exported.is(Kind::integer_cst) ? exported.op.attributes().text(Key::name) : "";
  const Type outer_switched =
      std::exchange(switched_, exported.is(Kind::switch_expr) ? exported.first().type : switched_);
  bool agrees = false;
  if (const Node temporary =
          dumped.kind == "target_expr" && exported.value ? temporary_of(exported.value) : Node()) {
    agrees = operation(dumped, temporary);
  } else if (dumped.kind == "const_decl" && !enumerator.empty()) {
    agrees = same_name(dumped, enumerator) &&
             integer(child(dumped, "cnst"), exported.op.attributes().text(Key::value), dumped);
  } else if (exported.form == Node::Form::stand_in && dumped.kind.ends_with("_decl")) {
    agrees = same_name(dumped, exported.op.attributes().text(Key::variable_name));
  } else if (exported.form == Node::Form::callee) {
    const RawNode* function = dumped.kind == "addr_expr" ? child(dumped, "op 0") : &dumped;
    agrees = node(function, Node::of(exported.value), dumped);
  } else if (dumped.kind == "modify_expr" && exported.is(Kind::init_expr) && exported.op.first_child()) {
    // The export has one kind for both stores of what has no value.
    agrees = operation(dumped, exported);
  } else if (const StoredComma comma = context_.is_default_stage && dumped.kind == "modify_expr"
                                           ? stored_comma(exported)
                                           : StoredComma();
             comma.store) {
    agrees = !pair_up(dumped, exported.op.id().index) || store_of_comma(dumped, comma);
  } else if (same("code", exported.code(), dumped.kind, dumped)) {
    agrees = exported.value ? declaration(dumped, exported.value) : operation(dumped, exported);
  }
  op_ = outer;
  switched_ = outer_switched;
  return agrees;
}

bool RawMatcher::operation(const RawNode& dumped, const Node& exported) {
  const Op op = exported.op;
  const Attributes attributes = op.attributes();
  if (!pair_up(dumped, op.id().index)) return true;
  const Type result = op.is(Kind::switch_expr) ? attributes.type(Key::type) : exported.type;
  const bool is_untyped =
      !dumped.find("type") || op.is(Kind::void_cst) || (!result && op.is(Kind::target_expr));
  if (!is_untyped && !op.is(Kind::handler) && !type_of(dumped, result)) return false;
  switch (op.kind()) {
    case Kind::integer_cst: return integer(&dumped, attributes.text(Key::value), dumped, exported.type);
    case Kind::real_cst: return real(dumped, attributes.text(Key::value));
    case Kind::string_cst: return string(dumped, op);
    case Kind::constructor: return constructor(dumped, exported);
    case Kind::call_expr:
    case Kind::aggr_init_expr: return call(dumped, exported);
    case Kind::fixed_cst:
      return decline("the export does not say where a fixed-point constant has its point");
    case Kind::case_label_expr:
      return integer(child(dumped, "low"), attributes.text(Key::low), dumped, switched_) &&
             integer(child(dumped, "high"), attributes.text(Key::high), dumped, switched_);
    case Kind::compound_expr:
      return sequence(std::array{child(dumped, "op 0"), child(dumped, "op 1")}, exported.operands(), dumped);
    case Kind::bit_field_ref:
      return node(child(dumped, "op 0"), exported.first(), dumped) &&
             integer(child(dumped, "op 1"), std::to_string(attributes[Key::size].number()), dumped) &&
             integer(child(dumped, "op 2"), std::to_string(attributes[Key::offset].number()), dumped);
    case Kind::ptrmem_cst:
      return op.operand(0)
                 ? node(child(dumped, "mbr"), exported.first(), dumped)
                 : field(child(dumped, "mbr"), record_of(op), attributes[Key::member].number(), dumped);
    case Kind::component_ref:
      if (!field(child(dumped, "op 1"), record_of(op), attributes[Key::member].number(), dumped))
        return false;
      break;
    case Kind::bind_expr:
      if (!first_declared(dumped, op)) return false;
      break;
    case Kind::handler:
      if (dumped.find("type") && !type_of(dumped, attributes.type(Key::type))) return false;
      break;
    default:
      if (hides_operands(exported) && !dumped.find("op 0")) return true;
  }
  return operands(dumped, exported, operand_names(op.kind()));
}

bool RawMatcher::operands(const RawNode& dumped, const Node& exported,
                          std::span<const std::string_view> names) {
  const std::vector<Node> all = exported.operands();
  for (std::size_t index = 0; index < names.size() && !names[index].empty(); ++index) {
    const RawNode* operand = child(dumped, names[index]);
    if (!operand && index >= all.size()) continue;
    if (!node(operand, index < all.size() ? all[index] : Node(), dumped)) return false;
  }
  return true;
}

bool RawMatcher::call(const RawNode& dumped, const Node& exported) {
  const Attributes attributes = exported.op.attributes();
  std::vector<Node> rest = exported.operands();
  if (attributes.flag(Key::static_chain)) rest.pop_back();
  std::size_t next = 0;
  if (!node(child(dumped, "fn"), attributes.has(Key::internal) ? Node() : rest[next++], dumped)) return false;
  if (exported.is(Kind::aggr_init_expr)) {
    if (!same("kind of callee", attributes.flag(Key::constructor) ? "1" : "0", dumped.text("ctor"), dumped) ||
        !node(child(dumped, "decl"), rest[next++], dumped))
      return false;
  }
  const std::size_t count = std::ranges::count_if(dumped.fields, is_argument);
  if (count != rest.size() - next)
    return differ("number of arguments", std::to_string(rest.size() - next), std::to_string(count), dumped);
  return std::ranges::all_of(dumped.fields, [&](const RawField& item) {
    return !is_argument(item) || node(function_.target(item), rest[next++], dumped);
  });
}

bool RawMatcher::store_of_comma(const RawNode& dumped, const StoredComma& exported) {
  verdict_.shown.push_back(exported.store.op);
  if (!type_of(dumped, exported.store.type) || !node(child(dumped, "op 0"), exported.store.first(), dumped))
    return false;
  std::vector<const RawNode*> parts;
  const RawNode* rest = child(dumped, "op 1");
  for (; rest && rest->kind == "compound_expr" && parts.size() < function_.nodes.size();
       rest = child(*rest, "op 1")) {
    if (!type_of(*rest, exported.parts.back().type)) return false;
    parts.push_back(child(*rest, "op 0"));
  }
  parts.push_back(rest);
  return sequence(parts, exported.parts, dumped);
}

Verdict match_raw(const Context& context, Op definition, const DumpedFunction& function) {
  Verdict verdict;
  read_raw_dump(function.body, {},
                [&](const RawFunction& nodes) { verdict = RawMatcher(context, nodes).match(definition); });
  verdict.dump_line += function.body_line - 1;
  return verdict;
}

}  // namespace optree::dump

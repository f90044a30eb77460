#include "dump/generic.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "optree/stack.h"

namespace optree::dump {
namespace {

using Form = Node::Form;

bool is_implicit(Op op, Kind kind) { return op.is(kind) && op.attributes().flag(Key::implicit); }

/// The first operation of a kind that has `value` as the operand at `index`, and that `accepts`.
template <typename Accepts>
Op user_of(Value value, std::size_t index, Accepts accepts) {
  for (const Use use : value.uses()) {
    if (use.index() == index && accepts(use.user())) return use.user();
  }
  return {};
}

/// The plugin appends the definitions of statics that no statement declares.
Op end_of_statements(Op owner) {
  Op end;
  for (Op op = owner.last_child(); owner.is(Kind::function_decl) && op.is(Kind::var_decl); op = op.previous())
    end = op;
  return end;
}

bool is_statement(Op op) {
  return (!op.result() || op.result().uses().empty()) && !is_implicit(op, Kind::decl_expr);
}

Node called(Value callee) {
  return callee.is(RegisterKind::function_decl) ? Node{Form::callee, {}, callee} : Node::of(callee);
}

void add_bodies(Op op, std::vector<Node>& operands) {
  if (info(op.kind()).body == Body::roles) {
    for (const Op role : op.body()) operands.push_back(Node::body_of(role));
  } else if (info(op.kind()).body == Body::operations) {
    operands.push_back(Node::body_of(op));
  }
}

}  // namespace

Node Node::of(Value value) {
  if (!value) return {};
  if (!value.is_register()) return of(value.producer());
  if (value.attributes().text(Key::holds) == "save_expr") {
    if (const Op saved = user_of(value, 1, [](Op user) { return user.is(Kind::save_expr); }))
      return of(saved);
  }
  return {Form::declaration, {}, value, value.type()};
}

Node Node::of(Op op) {
  if (op.attributes().has(Key::variable_name)) return {Form::stand_in, op, {}, op.type()};
  if (is_implicit(op, Kind::bind_expr)) return {Form::list, op, {}, op.type()};
  // The default stage puts an assumption in a branch that never runs.
  if (is_implicit(op, Kind::cond_expr))
    return with_enough_stack([&] { return body_of(op.child(Kind::then)); });
  if (!op.is(Kind::load) && !op.is(Kind::yield) && !is_implicit(op, Kind::nop_expr))
    return {Form::operation, op, {}, op.type()};
  return with_enough_stack([&] { return of(op.operand(0)); });
}

Node Node::body_of(Op owner) {
  const Op end = end_of_statements(owner);
  Op only;
  for (Op op = owner.first_child(); op != end; op = op.next()) {
    if (is_statement(op) && std::exchange(only, op)) return {Form::list, owner};
  }
  return only ? of(only) : Node{Form::list, owner};
}

std::vector<Node> Node::statements() const {
  if (form != Form::list) return *this ? std::vector{*this} : std::vector<Node>();
  std::vector<Node> found;
  const Op end = end_of_statements(op);
  for (Op each = op.first_child(); each != end; each = each.next()) {
    if (!is_statement(each)) continue;
    const Node statement = of(each);
    if (statement.form != Form::list) {
      found.push_back(statement);
    } else {
      std::ranges::copy(with_enough_stack([&] { return statement.statements(); }), std::back_inserter(found));
    }
  }
  return found;
}

std::string_view Node::code() const {
  switch (form) {
    case Form::absent: return "nothing";
    case Form::declaration: return name_of(value.register_kind());
    case Form::stand_in: return "var_decl";
    case Form::callee: return "addr_expr";
    case Form::list: return "statement_list";
    case Form::operation: break;
  }
  if (is(Kind::var_decl) || is(Kind::function_decl)) return "decl_expr";
  return is(Kind::opaque) ? op.attributes().text(Key::code) : name_of(op.kind());
}

std::vector<Node> Node::operands() const {
  std::vector<Node> found;
  if (form != Form::operation) return found;
  found.reserve(std::max<std::size_t>(op.operands().size(), 3));
  for (const Value operand : op.operands()) found.push_back(of(operand));
  switch (op.kind()) {
    case Kind::var_decl:
    case Kind::function_decl:
    case Kind::decl_expr:
    case Kind::compound_literal_expr: break;
    case Kind::compound_expr: return Node{Form::list, op}.statements();
    case Kind::call_expr:
    case Kind::aggr_init_expr:
      if (!op.attributes().has(Key::internal)) found[0] = called(op.operand(0));
      break;
    case Kind::save_expr: return {first()};
    case Kind::nop_expr:
    case Kind::convert_expr:
    case Kind::non_lvalue_expr:
    case Kind::paren_expr:
    case Kind::init_expr:
    case Kind::return_expr:
      if (op.first_child()) found.push_back(body_of(op));
      break;
    default: add_bodies(op, found);
  }
  return found;
}

Node Node::first() const {
  if (form != Form::operation) return {};
  return op.operand(0) ? of(op.operand(0)) : op.first_child() ? body_of(op) : Node();
}

bool Node::is_empty_statement() const {
  return is(Kind::nop_expr) && !type && first().is(Kind::integer_cst) &&
         first().op.attributes().text(Key::value) == "0";
}

std::vector<Declared> declarations_of(Op block) {
  std::vector<Declared> found;
  Value next = block.registers().front();
  std::int64_t position = 0;
  for (const Attribute item : block.attributes().items(Key::declares)) {
    const Attributes entry = item.record();
    for (; next && position < entry[Key::position].number(); next = next.next(), ++position)
      found.push_back({next});
    found.push_back({entry.global(Key::global), entry});
  }
  for (; next; next = next.next()) found.push_back({next});
  // The blocks of a coroutine may list a variable without storage that an outer block owns.
  std::size_t at = 0;
  for (Op op = block.first_child(); is_implicit(op, Kind::decl_expr) && op.operand(0); op = op.next(), ++at) {
    const Value variable = op.operand(0);
    if (variable.is_global() || variable.owner() == block) {
      while (at < found.size() && found[at].value != variable) ++at;
    } else {
      found.insert(found.begin() + static_cast<std::ptrdiff_t>(std::min(at, found.size())), {variable});
    }
  }
  return found;
}

std::string_view Element::take_integer() {
  const std::string_view integer = packed.substr(0, packed.find(' '));
  packed.remove_prefix(std::min(integer.size() + 1, packed.size()));
  ++index;
  return integer;
}

std::vector<Element> elements_of(Op constructor) {
  std::vector<Element> found;
  std::size_t operand = 0;
  for (const Attribute item : constructor.attributes().items(Key::elements)) {
    const Attributes place = item.record();
    const std::int64_t index = place[place.has(Key::member) ? Key::member : Key::index].number();
    if (!place.has(Key::packed)) {
      found.push_back({place, index, place.number(Key::last).value_or(index) + 1,
                       Node::of(constructor.operand(operand++))});
    } else if (const std::string_view packed = place.text(Key::packed); !packed.empty()) {
      found.push_back({place, index, index + std::ranges::count(packed, ' ') + 1, {}, packed});
    }
  }
  return found;
}

StoredComma stored_comma(const Node& comma) {
  if (!comma.is(Kind::compound_expr)) return {};
  std::vector<Node> parts = comma.operands();
  if (parts.empty() || !parts.back().is(Kind::modify_expr)) return {};
  const Node store = parts.back();
  parts.back() = Node::of(store.op.operand(1));
  return parts.back().is(Kind::call_expr) ? StoredComma{store, std::move(parts)} : StoredComma();
}

Node initializer_of(Value variable) {
  const Op owner = user_of(variable, 0, [](Op user) {
    return user.is(Kind::var_decl) ||
           ((user.is(Kind::decl_expr) || user.is(Kind::compound_literal_expr)) && user.operand(1));
  });
  return !owner ? Node() : Node::of(owner.is(Kind::var_decl) ? owner.yielded() : owner.operand(1));
}

Node expansion_of(Value variable) {
  if (!variable.attributes().flag(Key::no_storage)) return {};
  const Op owner = user_of(variable, 0, [](Op user) { return is_implicit(user, Kind::decl_expr); });
  return owner ? Node::of(owner.yielded()) : Node();
}

Node temporary_of(Value slot) {
  const bool is_named = !slot.name().empty() && !slot.attributes().flag(Key::artificial);
  if (!slot.is(RegisterKind::var_decl) || is_named) return {};
  const Op owner = user_of(slot, 0, [](Op user) { return user.is(Kind::target_expr); });
  return owner ? Node{Form::operation, owner, {}, owner.type()} : Node();
}

bool is_folded_literal(Value variable) {
  return variable.attributes().text(Key::holds) == "compound_literal_expr" && variable.uses().empty();
}

Type record_of(Op op) {
  if (op.is(Kind::constructor)) return op.type();
  return op.attributes().has(Key::type) ? op.attributes().type(Key::type) : op.operand(0).type();
}

bool is_node(Op op) {
  return !op.is(Kind::load) && !op.is(Kind::yield) && !op.is(Kind::array_bound) &&
         info(op.kind()).body != Body::role && !op.attributes().flag(Key::implicit);
}

Bounds::Bounds(const Module& module) {
  const auto varies = [](Type type) { return type.attributes().flag(Key::variable); };
  if (std::none_of(module.types().begin(), module.types().end(), varies)) return;
  for (const Op op : module.root().subtree()) {
    if (op.is(Kind::array_bound))
      by_type_.try_emplace(op.attributes().type(Key::type).stripped().id().index, op.operand(0));
  }
}

Node Bounds::of(Type array) const {
  const auto found = by_type_.find(array.stripped().id().index);
  return found == by_type_.end() ? Node() : Node::of(found->second);
}

}  // namespace optree::dump

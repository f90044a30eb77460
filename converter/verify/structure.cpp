// Checks each operation, register and type by itself against the tables.
#include <algorithm>
#include <bitset>

#include "model/text.h"
#include "verify/checks.h"

namespace optree {
namespace {

class KeyRules {
 public:
  explicit KeyRules(KeySet keys) : required_(std::move(keys.required)) {
    for (const Key key : keys.allowed) allowed_.set(static_cast<std::size_t>(key));
  }

  /// What is wrong with the attributes; empty if nothing is.
  std::string fault(Attributes attributes) const {
    for (const Key key : required_) {
      if (!attributes.has(key)) return fmt::format("needs the attribute \"{}\"", name_of(key));
    }
    for (const Attribute attribute : attributes.all()) {
      const KeyInfo& key = info(attribute.key());
      if (!allowed_[static_cast<std::size_t>(attribute.key())])
        return fmt::format("cannot have the attribute \"{}\"", key.name);
      if (!key.words.empty() && std::ranges::find(key.words, attribute.text()) == key.words.end())
        return fmt::format("cannot have {} as its \"{}\"", in_quotes(attribute.text()), key.name);
      if (key.shape != Shape::record) continue;
      const KeyRules& members = of_records(attribute.key());
      for (std::size_t index = 0; index < (key.is_list ? attribute.items().size() : 1); ++index) {
        const std::string inner =
            members.fault((key.is_list ? attribute.items()[index] : attribute).record());
        if (!inner.empty()) return fmt::format("\"{}\" {}", key.name, inner);
      }
    }
    return {};
  }

 private:
  static const KeyRules& of_records(Key key) {
    static const std::vector<KeyRules> all = [] {
      std::vector<KeyRules> rules;
      for (std::size_t index = 0; index < key_count; ++index)
        rules.emplace_back(parse_keys(info(static_cast<Key>(index)).members));
      return rules;
    }();
    return all[static_cast<std::size_t>(key)];
  }

  std::bitset<key_count> allowed_;
  std::vector<Key> required_;
};

struct KindRules {
  OperandPattern operands;
  std::vector<RolePattern> roles;
  KeyRules keys;
};

const KindRules& rules_of(Kind kind) {
  static const std::vector<KindRules> all = [] {
    std::vector<KindRules> rules;
    for (std::size_t index = 0; index < kind_table().size(); ++index) {
      const auto each = static_cast<Kind>(index);
      rules.push_back({operand_pattern(each), role_patterns(each), KeyRules(keys_of(each))});
    }
    return rules;
  }();
  return all[static_cast<std::size_t>(kind)];
}

/// What an operand must be and is not; empty if it fits its letter.
std::string_view unmet(char letter, Value value) {
  if (!value || value.is_erased() || (!value.is_register() && !value.type()))
    return "something that has a result";
  switch (letter) {
    case 'p': return value.is_place() ? "" : "a place";
    case 'l': return value.is(RegisterKind::label_decl) ? "" : "a label";
    case 'f': return value.is(RegisterKind::function_decl) ? "" : "a function";
    case 'v': {
      const bool readable =
          value.is_place() ? value.type() && value.type().is_aggregate() : !value.is_register();
      return readable ? "" : "a value; a scalar place needs a load";
    }
    default: return {};
  }
}

bool is_default(Kind kind) { return kind == Kind::default_argument || kind == Kind::default_initializer; }

bool may_own(Kind owner, RegisterKind kind) {
  if (owner == Kind::function_decl || is_default(owner)) return kind != RegisterKind::function_decl;
  if (owner == Kind::var_decl) return kind == RegisterKind::var_decl;
  return (owner == Kind::module || owner == Kind::bind_expr) &&
         (kind == RegisterKind::var_decl || kind == RegisterKind::function_decl);
}

class StructureCheck {
 public:
  StructureCheck(const Module& module, Findings& findings)
      : module_(module), findings_(findings), is_defined_(module.id_limit()) {}

  void run() {
    if (const std::string fault = KeyRules(unit_keys()).fault(module_.unit()); !fault.empty()) {
      findings_.add({"the unit " + fault});
    }
    check_type_table();
    for (const Op op : module_.root().subtree()) {
      const KindRules& rules = rules_of(op.kind());
      check_operands(op, rules.operands);
      check_result(op);
      check_children(op, rules.roles);
      if (op.parent()) check_position(op);
      if (const std::string fault = rules.keys.fault(op.attributes()); !fault.empty())
        findings_.add(op, "{}", fault);
      for (const Value value : op.registers()) check_register(value);
      if (findings_.full()) return;
    }
  }

 private:
  void check_type_table() {
    std::vector<KeyRules> rules;
    for (std::size_t kind = 0; kind < type_kind_table().size(); ++kind)
      rules.emplace_back(keys_of(static_cast<TypeKind>(kind)));
    for (const Type type : module_.types()) {
      std::string fault = rules[static_cast<std::size_t>(type.kind())].fault(type.attributes());
      for (const Key key : {Key::size, Key::align, Key::precision, Key::length}) {
        if (type.attributes()[key].number() < 0) fault = fmt::format("has a negative \"{}\"", name_of(key));
      }
      for (const Attribute enumerator : type.attributes().items(Key::enumerators)) {
        if (!is_decimal_integer(enumerator.record().text(Key::value)))
          fault = "has an enumerator that is no integer";
      }
      if (!fault.empty())
        findings_.add({.message = fmt::format("type {} {}", type.id().index, fault), .type = type});
    }
  }

  void check_operands(Op op, const OperandPattern& pattern) {
    const std::size_t count = op.operands().size();
    if (count < pattern.least || count > pattern.most) {
      const std::string_view bound = pattern.least == pattern.most ? ""
                                     : count < pattern.least       ? "at least "
                                                                   : "at most ";
      return findings_.add(op, "has {} operands but takes {}{}", count, bound,
                           count < pattern.least ? pattern.least : pattern.most);
    }
    for (std::size_t index = 0; index < count; ++index) {
      const std::string_view wanted = unmet(pattern.letter(index), op.operand(index));
      if (!wanted.empty()) findings_.add(op, "operand {} must be {}", index, wanted);
    }
  }

  void check_result(Op op) {
    const Result rule = info(op.kind()).result;
    const bool is_place = module_.value({op.id().index}).is_place();
    if (!op.result()) {
      if (is_place || (rule != Result::none && rule != Result::optional)) findings_.add(op, "needs a type");
      return;
    }
    if (rule == Result::none) return findings_.add(op, "has no result, so it cannot have a type");
    if (rule == Result::either || rule == Result::optional) return;
    const bool must_be_place =
        rule == Result::derived ? op.operand(0) && op.operand(0).is_place() : rule == Result::place;
    if (is_place != must_be_place)
      findings_.add(op, "its result must {}be a place", must_be_place ? "" : "not ");
  }

  void check_children(Op op, const std::vector<RolePattern>& roles) {
    const Body body = info(op.kind()).body;
    if (body == Body::none && op.first_child()) findings_.add(op, "cannot have a body");
    if (body != Body::roles) return;
    Op child = op.first_child();
    for (const RolePattern& role : roles) {
      if (!child.is(role.kind) && !role.optional)
        return findings_.add(op, "lacks its {} child", name_of(role.kind));
      for (bool more = true; more && child.is(role.kind); more = role.repeated) child = child.next();
    }
    if (child) findings_.add(child, "cannot be a child of {} here", name_of(op.kind()));
  }

  void check_position(Op op) {
    const Op parent = op.parent();
    const bool is_definition = op.is(Kind::function_decl) || op.is(Kind::var_decl);
    const bool may_be_anywhere = is_definition || op.is(Kind::asm_expr) || op.is(Kind::bind_expr);
    if (op.is(Kind::module) || (!may_be_anywhere && is_default(op.kind()) != !parent.parent()) ||
        (info(op.kind()).body == Body::role && info(parent.kind()).body != Body::roles &&
         !(op.is(Kind::clauses) && parent.is(Kind::opaque))) ||
        (op.is(Kind::omp_clause) && !parent.is(Kind::clauses)) ||
        (op.is(Kind::handler) && !parent.is(Kind::handlers))) {
      findings_.add(op, "cannot be a child of {}", name_of(parent.kind()));
    }
    if (op.is(Kind::yield) && op.next()) findings_.add(op, "must end its body");
    const Value defined = is_definition ? op.operand(0) : Value();
    if (!defined) return;
    if (!defined.is_register() || (op.is(Kind::var_decl) && !defined.is_global())) {
      findings_.add(op, "must define a global or a nested function");
    } else if (is_defined_[defined.id().index]) {
      findings_.add(op, "{} is defined twice", in_quotes(defined.name()));
    }
    is_defined_[defined.id().index] = true;
  }

  void check_register(Value value) {
    static const KeyRules keys(register_keys());
    std::string fault = keys.fault(value.attributes());
    if (!may_own(value.owner().kind(), value.register_kind())) {
      fault = fmt::format("cannot be a register of {}", name_of(value.owner().kind()));
    } else if (value.is(RegisterKind::label_decl) == static_cast<bool>(value.type())) {
      fault = value.type() ? "cannot have a type" : "needs a type";
    } else if (value.type() && value.is(RegisterKind::function_decl) != value.type().is_function()) {
      fault = value.type().is_function() ? "cannot have a function type" : "needs a function type";
    }
    if (fault.empty()) return;
    findings_.add(
        {.message = fmt::format("{} {} {}", name_of(value.register_kind()), in_quotes(value.name()), fault),
         .inner_register = value});
  }

  const Module& module_;
  Findings& findings_;
  std::vector<bool> is_defined_;
};

}  // namespace

void check_structure(const Module& module, Findings& findings) { StructureCheck(module, findings).run(); }

}  // namespace optree

// Where a type is named: by a declaration, a base, a cast or an object that is made.
#include "code/naming.h"
#include "optree/stack.h"
#include "query/use_sites.h"

namespace optree {
namespace {

class TypeUses {
 public:
  TypeUses(QueriedUnit& unit, NameSearch& search, UnitUseSites& sites)
      : unit_(unit),
        module_(unit.module()),
        search_(search),
        sites_(sites),
        is_wanted_(module_.types().size()),
        mentions_(module_.types().size()) {}

  void run() {
    bool has_any = false;
    for (const Type type : module_.types()) {
      if (!is_declared_type(type)) continue;
      // Another unit may know the type by the name that the query has.
      if (!search_.consider(unit_, type) && type.name() != search_.last_part() &&
          !search_.is_other_name(unit_.identity().reference(type)))
        continue;
      is_wanted_[named_type(type).id().index] = has_any = true;
    }
    if (!has_any) return;
    for (const Type type : module_.types()) {
      if (is_declared_type(type) && !type.attributes().flag(Key::lambda)) visit_declaration(type);
    }
    for (const Value global : module_.globals()) {
      const Value function =
          global.is(RegisterKind::var_decl) ? global.attributes().global(Key::function) : Value();
      if (as_written(global) == global) visit_declaration(global, function ? function : global);
    }
    for_each_operation(module_, [&](Op op, const Context& context) { visit(op, context); });
  }

 private:
  /// The wanted types that are needed to spell `type`, also through typedefs and template arguments.
  const std::vector<Type>& mentioned_in(Type type) {
    static const std::vector<Type> none;
    if (!type) return none;
    std::optional<std::vector<Type>>& known = mentions_[type.id().index];
    if (known) return *known;
    known.emplace(is_wanted_[type.id().index] ? 1 : 0, type);
    const Attributes attributes = type.attributes();
    const auto add = [&](Type part) {
      for (const Type each : with_enough_stack([&] { return mentioned_in(part); })) {
        if (std::find(known->begin(), known->end(), each) == known->end()) known->push_back(each);
      }
    };
    for (const Type part : {type.wrapped(), attributes.type(Key::pointee), attributes.type(Key::element),
                            attributes.type(Key::returns)})
      add(part);
    for (const Attribute parameter :
         attributes.items(Key::parameters).drop(type.kind() == TypeKind::method_type ? 1 : 0))
      add(parameter.type());
    for (const Attribute argument : attributes.items(Key::template_arguments))
      add(argument.record().type(Key::type));
    return *known;
  }

  UnitUseSites::Used used(Type type) { return {unit_.identity().reference(type), EntityKind::type}; }

  void add(const Location& location, Value owner, Type type) {
    for (const Type each : mentioned_in(type))
      sites_.add(location, owner, used(each), static_cast<Accesses>(Access::mention));
  }

  void visit_declaration(Type declared) {
    const auto add = [&](const Location& location, Type type) {
      for (const Type each : mentioned_in(type))
        sites_.add(location ? location : declared.location(), declared, used(each));
    };
    add({}, declared.wrapped());
    for (const Attribute base : declared.attributes().items(Key::bases))
      add({}, base.record().flag(Key::indirect) ? Type() : base.record().type(Key::type));
    for (const Attribute field : declared.attributes().items(Key::fields)) {
      if (!field.record().flag(Key::artificial))
        add(field.record()[Key::loc].location(), field.record().type(Key::type));
    }
  }

  void visit_declaration(Value declared, Value owner) {
    if (declared.attributes().flag(Key::artificial) || !declared.location()) return;
    // The parameters of a definition have places of their own.
    const bool has_body = declared.is(RegisterKind::function_decl) &&
                          !mentioned_in(declared.type()).empty() && declared.definition();
    add(declared.location(), owner, has_body ? declared.type().returns() : declared.type());
  }

  void visit(Op op, const Context& context) {
    for (const Value local : op.registers()) visit_declaration(local, context.owner);
    Type named;
    if (op.is(Kind::sizeof_expr) || op.is(Kind::alignof_expr) || op.is(Kind::handler) ||
        op.is(Kind::throw_expr)) {
      named = op.attributes().type(Key::type);
    } else if (op.is(Kind::compound_literal_expr) || op.is(Kind::va_arg_expr) ||
               (op.is(Kind::target_expr) && !op.attributes().flag(Key::elided))) {
      named = op.type();
    } else if (info(op.kind()).rule == Rule::conversion && op.operand(0) &&
               mentioned_in(op.type()) != mentioned_in(op.operand(0).type())) {
      named = op.type();
    }
    if (!mentioned_in(named).empty()) add(location_in_source(op, context), context.owner, named);
  }

  QueriedUnit& unit_;
  const Module& module_;
  NameSearch& search_;
  UnitUseSites& sites_;
  std::vector<bool> is_wanted_;
  std::vector<std::optional<std::vector<Type>>> mentions_;
};

}  // namespace

void add_type_uses(QueriedUnit& unit, NameSearch& search, UnitUseSites& sites) {
  TypeUses(unit, search, sites).run();
}

}  // namespace optree

// Where a variable, a field or an enumerator is read, written, or has its address taken.
#include <map>
#include <unordered_set>

#include "code/assembly.h"
#include "code/naming.h"
#include "optree/lookup.h"
#include "optree/stack.h"
#include "query/use_sites.h"

namespace optree {
namespace {

using Used = UnitUseSites::Used;

constexpr auto reads = static_cast<Accesses>(Access::read);

bool is_variable(Value value) {
  return value.is(RegisterKind::var_decl) || value.is(RegisterKind::parm_decl);
}

Type without_arrays(Type type) {
  while (type.kind() == TypeKind::array_type || type.kind() == TypeKind::qualified_type)
    type = type.wrapped() ? type.wrapped() : type.element();
  return type;
}

/// The field of `&type::field`, which in a static initializer has become an offset.
Field member_pointed_at(Op op) {
  const Attributes attributes = op.attributes();
  if (op.is(Kind::ptrmem_cst) && attributes.has(Key::member))
    return {attributes.type(Key::type), static_cast<std::size_t>(attributes[Key::member].number())};
  if (!op.is(Kind::integer_cst) || !op.type().is(TypeKind::offset_type)) return {};
  const Type record = op.type().layout().type(Key::class_);
  for (std::size_t index = 0; index < record.fields().size(); ++index) {
    const Attributes field = record.fields()[index].record();
    if (field[Key::offset].number() / 8 == IntegerConstant(op).value() &&
        field.type(Key::type).stripped() == op.type().layout().type(Key::type).stripped())
      return {record, index};
  }
  return {};
}

class ValueUses {
 public:
  ValueUses(QueriedUnit& unit, NameSearch& search, UnitUseSites& sites)
      : unit_(unit),
        ids_(unit.identity()),
        module_(unit.module()),
        search_(search),
        sites_(sites),
        is_wanted_(module_.id_limit()) {}

  std::optional<Used> run() {
    for (const Value global : module_.globals()) {
      const Value function = module_.is_cxx() ? Value() : global.attributes().global(Key::function);
      consider(global, function ? function.name() : "");
      if (is_wanted_[global.id().index] && !function && global.name() == search_.last_part() &&
          global.type().has_qualifier(Key::const_))
        constant_ = used(global);
      const Type type = without_arrays(global.type());
      if (type.is_record() && type.name().empty() && is_declared_type(type)) {
        seen_records_.clear();
        consider_fields(type, std::string(global.qualified_name()), false);
      }
    }
    for (const Type type : module_.types()) {
      if (!search_.takes_everything()) consider_enumerators(type);
      if (!type.is_record() || !is_declared_type(type) || type.name().empty()) continue;
      seen_records_.clear();
      consider_fields(type, std::string(qualified_name(type)),
                      type.wrapped() && !type.stripped().name().empty());
    }
    if (module_.is_cxx()) find_lambdas();
    for_each_operation(module_, [&](Op op, const Context& context) { visit(op, context); });
    return constant_;
  }

 private:
  using FieldId = std::pair<std::uint32_t, std::size_t>;

  Used used(Value variable) { return {ids_.reference(variable), EntityKind::variable}; }

  void consider_enumerators(Type type) {
    for (const Attribute item : type.attributes().items(Key::enumerators)) {
      const std::string_view name = item.record().text(Key::name);
      if (!search_.consider(unit_, type, item.record()) && name != search_.last_part()) continue;
      const Used enumerator{{{}, ids_.id_of(type, name)}, EntityKind::enumerator};
      enumerators_.emplace(name, std::pair(type, enumerator));
      if (name == search_.last_part() && !type.attributes().has(Key::function)) constant_ = enumerator;
    }
  }

  void consider(Value value, std::string_view scope) {
    if (is_variable(value) && search_.consider(unit_, value, scope)) is_wanted_[value.id().index] = true;
  }

  /// Offers each field that can be named after `scope`. A `borrowed` scope is a typedef or a derived class.
  /// `named` is the type that the scope stands for, if `type` is only a part of it.
  void consider_fields(Type type, const std::string& scope, bool is_borrowed, Type named = {}) {
    if (!named) named = type;
    const Type record = type.stripped();
    if (!seen_records_.insert(record.id().index).second) return;
    for (std::size_t index = 0; index < record.fields().size(); ++index) {
      const Attributes field = record.fields()[index].record();
      const std::string_view name = field.text(Key::name);
      Fit fit = search_.fit({name, name, {}, scope});
      if (fit == Fit::none) fit = search_.written().fit_of_field(unit_, named, name);
      // Another unit may know the record by the typedef or derived class that the query names.
      if (fit != Fit::none || (!name.empty() && name == search_.last_part()))
        watch_field(record, index, scope, is_borrowed ? std::min(fit, Fit::last_resort) : fit, is_borrowed);
      const Type inner = without_arrays(field.type(Key::type));
      if (!inner.is_record() || !(name.empty() || inner.name().empty())) continue;
      with_enough_stack([&] {
        consider_fields(inner, name.empty() ? scope : scope + "::" + std::string(name),
                        is_borrowed || field.flag(Key::base), name.empty() ? named : inner);
      });
    }
  }

  void watch_field(Type record, std::size_t index, const std::string& scope, Fit fit, bool is_borrowed) {
    const Attributes field = record.fields()[index].record();
    const std::string name = "::" + std::string(field.text(Key::name));
    const bool has_own_name = is_borrowed && !record.name().empty();
    const Used field_used{{{}, ids_.id_of({record, index})}, EntityKind::field};
    fields_.try_emplace({record.id().index, index}, field_used);
    if (fit == Fit::none || field.text(Key::name).empty()) return;
    const Location location = field[Key::loc].location();
    NameSearch::Candidate candidate =
        NameSearch::candidate(unit_, field_used.reference, field_used.kind,
                              (has_own_name ? std::string(qualified_name(record)) : scope) + name, location);
    candidate.fit = fit;
    candidate.family = ids_.place_id(location).text() + name;
    search_.offer(std::move(candidate));
  }

  static Value function_of(Op op) {
    const Op definition = op.is(Kind::function_decl) ? op : op.enclosing(Kind::function_decl);
    return definition ? definition.operand(0) : Value();
  }

  void find_lambdas() {
    for (const Op op : module_.root().subtree()) {
      if (!op.is(Kind::bind_expr)) continue;
      for (const Attribute entry : op.attributes().items(Key::declares)) {
        const Type type = entry.record().type(Key::type);
        if (type && type.attributes().flag(Key::lambda) && function_of(op))
          lambda_blocks_.try_emplace(type.id().index, op);
      }
    }
  }

  /// What a lambda captures by reference is still the outer variable. Any other local is itself.
  Value captured_variable(Value local, Value function) const {
    for (std::size_t depth = 0; depth < lambda_blocks_.size(); ++depth) {
      const bool is_capture = local.attributes().flag(Key::no_storage) &&
                              local.attributes().flag(Key::artificial) &&
                              local.type().is(TypeKind::reference_type);
      const auto block = function ? lambda_blocks_.find(function.attributes().type(Key::class_).id().index)
                                  : lambda_blocks_.end();
      const Value outer =
          is_capture && block != lambda_blocks_.end() ? find_in_scope(block->second, local.name()) : Value();
      if (!outer || outer.is_global()) break;
      local = outer;
      function = function_of(block->second);
    }
    return local;
  }

  void visit(Op op, const Context& context) {
    if (op.is(Kind::function_decl)) stand_ins_.clear();
    for (const Value local : op.registers()) {
      const Value meant = captured_variable(local, context.owner);
      const Value owner = meant == local ? context.owner : function_of(meant.owner());
      consider(meant, owner ? as_written(owner).qualified_name() : "");
      if (is_wanted_[meant.id().index] && local.attributes().flag(Key::no_storage))
        stand_ins_[local.name()] = meant;
    }
    for (std::size_t index = 0; const Value operand : op.operands()) {
      if (operand.is_register() && is_wanted_[operand.id().index])
        add(op, context, used(operand), accesses_through(op, index));
      ++index;
    }
    if (!stand_ins_.empty() && op.result()) {
      const auto found = stand_ins_.find(op.attributes().text(Key::variable_name));
      if (found != stand_ins_.end()) add(op, context, used(found->second), accesses_of(op.result()));
    }
    if (const Call call{op}; call && op.result() && !op.result().uses().empty()) {
      const Value variable = wrapped_thread_local(call.function());
      if (variable && is_wanted_[variable.id().index])
        add(op, context, used(variable), accesses_of_address(op.result()));
    }
    if (!fields_.empty()) visit_fields(op, context);
    if (!enumerators_.empty() && (op.is(Kind::integer_cst) || op.is(Kind::case_label_expr)))
      visit_constant(op, context);
    if (op.is(Kind::asm_expr)) visit_assembly(op, context);
  }

  void visit_constant(Op op, const Context& context) {
    const Op choice = op.is(Kind::case_label_expr) ? op.enclosing(Kind::switch_stmt) : Op();
    const Type type = choice ? choice.attributes().type(Key::type) : op.type();
    const auto [first, end] = enumerators_.equal_range(op.attributes().text(Key::name));
    for (auto each = first; each != end; ++each) {
      // C gives an enumerator the type `int`.
      if (!type || !type.is(TypeKind::enumeral_type) || type.stripped() == each->second.first)
        add(op, context, each->second.second, reads);
    }
  }

  void visit_assembly(Op op, const Context& context) {
    for (const AssemblyName& name : names_in_assembly(op)) {
      const Value global = name.symbol.empty() ? Value() : ids_.global_with_symbol(name.symbol);
      // Another unit may define what this one does not declare.
      if (global ? !is_wanted_[global.id().index] : name.symbol != search_.last_part() || name.symbol.empty())
        continue;
      sites_.add(location_in_source(op, context), context.owner,
                 global ? used(global) : Used{{symbol_id(name.symbol)}, EntityKind::variable},
                 static_cast<Accesses>(Access::address), UnitUseSites::Reading::assembly);
    }
  }

  void visit_fields(Op op, const Context& context) {
    const auto note = [&](Op at, Field field, auto accesses) {
      const auto found = fields_.find({field.record().id().index, field.index()});
      if (found != fields_.end()) add(at, context, found->second, accesses());
    };
    const auto of_result = [&] { return accesses_of(op.result()); };
    const Attributes attributes = op.attributes();
    if (const FieldAccess access{op}) {
      note(op, Field(access), of_result);
    } else if (op.is(Kind::bit_field_ref)) {
      for_each_field_in_range(module_, op, [&](Field field) { note(op, field, of_result); });
    } else if (const Field pointed_at = member_pointed_at(op)) {
      note(op, pointed_at, [] { return static_cast<Accesses>(Access::address); });
    } else if (op.is(Kind::constructor) && op.type().is_record()) {
      for (std::size_t index = 0; const Attribute element : attributes.items(Key::elements)) {
        const Value value = op.operand(index++);
        const Op source = value ? value.producer() : Op();
        note(source && source.location_id() ? source : op,
             Field(op.type(), element.record()[Key::member].number()),
             [] { return static_cast<Accesses>(Access::write); });
      }
    }
  }

  void add(Op op, const Context& context, const Used& what, Accesses accesses) {
    sites_.add(location_in_source(op, context), context.owner, what, accesses);
  }

  QueriedUnit& unit_;
  UnitIdentity& ids_;
  const Module& module_;
  NameSearch& search_;
  UnitUseSites& sites_;
  std::vector<bool> is_wanted_;
  std::map<FieldId, Used> fields_;
  std::multimap<std::string_view, std::pair<Type, Used>> enumerators_;
  std::optional<Used> constant_;
  std::unordered_set<std::uint32_t> seen_records_;
  std::unordered_map<std::string_view, Value> stand_ins_;  ///< The wanted variables without storage.
  std::unordered_map<std::uint32_t, Op> lambda_blocks_;    ///< By closure type, the block that declares it.
};

}  // namespace

std::optional<Used> add_value_uses(QueriedUnit& unit, NameSearch& search, UnitUseSites& sites) {
  return ValueUses(unit, search, sites).run();
}

}  // namespace optree

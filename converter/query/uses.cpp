// Where a variable or a field is read, written, or has its address taken.
#include <map>
#include <unordered_set>

#include "optree/lookup.h"
#include "optree/stack.h"
#include "optree/views.h"
#include "query/access.h"
#include "query/gather.h"
#include "query/name_search.h"

namespace optree {
namespace {

using Site = Traced<UseSite>;

bool is_variable(Value value) {
  return value.is(RegisterKind::var_decl) || value.is(RegisterKind::parm_decl);
}

Type without_arrays(Type type) {
  while (type.kind() == TypeKind::array_type || type.kind() == TypeKind::qualified_type)
    type = type.wrapped() ? type.wrapped() : type.element();
  return type;
}

/// The class and field of `&type::field`, which in a static initializer has become an offset.
std::pair<Type, std::size_t> member_pointed_at(Op op) {
  const Attributes attributes = op.attributes();
  if (op.is(Kind::ptrmem_cst) && attributes.has(Key::member))
    return {attributes.type(Key::type), attributes[Key::member].number()};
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

class UnitUses {
 public:
  UnitUses(QueriedUnit& unit, NameSearch& search)
      : unit_(unit),
        module_(unit.module()),
        search_(search),
        is_wanted_(module_.id_limit()),
        is_big_endian_(module_.unit()[Key::target].record().text(Key::byte_order) == "big") {}

  std::map<std::string, Site> run() {
    for (const Value global : module_.globals()) {
      const Value function = module_.is_cxx() ? Value() : global.attributes().global(Key::function);
      consider(global, function ? function.name() : "");
      const Type type = without_arrays(global.type());
      if (type.is_record() && type.name().empty() && is_declared_type(type)) {
        seen_records_.clear();
        consider_fields(type, std::string(global.qualified_name()), false);
      }
    }
    for (const Type type : module_.types()) {
      if (!type.is_record() || !is_declared_type(type) || type.name().empty()) continue;
      seen_records_.clear();
      consider_fields(type, std::string(qualified_name(type)),
                      type.wrapped() && !type.stripped().name().empty());
    }
    if (module_.is_cxx()) find_lambdas();
    for_each_operation(module_, [&](Op op, const Context& context) { visit(op, context); });
    return std::move(sites_);
  }

 private:
  using FieldId = std::pair<std::uint32_t, std::size_t>;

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
    const Party party{(has_own_name ? std::string(qualified_name(record)) : scope) + name,
                      identity_of(module_, record) + name};
    const SourcePlace place = place_of(module_, field[Key::loc].location());
    if (fit != Fit::none && !field.text(Key::name).empty())
      search_.offer({party, place, fit, true, key_of(module_, field[Key::loc].location()) + name});
    fields_.try_emplace({record.id().index, index}, party);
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
      const auto block = lambda_blocks_.find(function.attributes().type(Key::class_).id().index);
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
      consider(meant, as_written(owner).qualified_name());
      if (is_wanted_[meant.id().index] && local.attributes().flag(Key::no_storage))
        stand_ins_[local.name()] = meant;
    }
    for (std::size_t index = 0; const Value operand : op.operands()) {
      if (operand.is_register() && is_wanted_[operand.id().index])
        add(op, context, unit_.party_of(operand), accesses_through(op, index));
      ++index;
    }
    if (!stand_ins_.empty() && op.result()) {
      const auto found = stand_ins_.find(op.attributes().text(Key::variable_name));
      if (found != stand_ins_.end())
        add(op, context, unit_.party_of(found->second), accesses_of(op.result()));
    }
    if (const Call call{op}; call && op.result() && !op.result().uses().empty()) {
      const Value variable = wrapped_thread_local(call.function());
      if (variable && is_wanted_[variable.id().index])
        add(op, context, unit_.party_of(variable), accesses_of_address(op.result()));
    }
    if (!fields_.empty()) visit_fields(op, context);
  }

  void visit_fields(Op op, const Context& context) {
    const auto note = [&](Op at, Type record, std::size_t member, auto accesses) {
      const auto found = fields_.find({record.stripped().id().index, member});
      if (found != fields_.end()) add(at, context, found->second, accesses());
    };
    const auto of_result = [&] { return accesses_of(op.result()); };
    const Attributes attributes = op.attributes();
    if (const FieldAccess access{op}) {
      note(op, access.record(), access.member(), of_result);
    } else if (op.is(Kind::bit_field_ref)) {
      for_each_field_in_range(op, is_big_endian_,
                              [&](Type record, std::size_t member) { note(op, record, member, of_result); });
    } else if (const auto [record, member] = member_pointed_at(op); record) {
      note(op, record, member, [] { return static_cast<Accesses>(Access::address); });
    } else if (op.is(Kind::constructor) && op.type().is_record()) {
      for (std::size_t index = 0; const Attribute element : attributes.items(Key::elements)) {
        const Value value = op.operand(index++);
        const Op source = value ? value.producer() : Op();
        note(source && source.location_id() ? source : op, op.type(), element.record()[Key::member].number(),
             [] { return static_cast<Accesses>(Access::write); });
      }
    }
  }

  // GCC spells `x += 1` as a read and a write with one location, and so they become one finding.
  void add(Op op, const Context& context, const Party& used, Accesses accesses) {
    const Location location = location_in_source(op, context);
    for (const Access sort : {Access::read_write, Access::address}) {
      const Accesses part = accesses & static_cast<Accesses>(sort);
      if (part == 0) continue;
      Site site{{place_of(module_, location), unit_.party_of(context.owner), used, static_cast<Access>(part)},
                unit_.origin(location, context.owner)};
      std::string key =
          unit_.place_key(location) + site.user.identity + '\n' + used.identity + static_cast<char>(sort);
      Access& known = sites_.try_emplace(std::move(key), std::move(site)).first->second.access;
      known = static_cast<Access>(static_cast<Accesses>(known) | part);
    }
  }

  QueriedUnit& unit_;
  const Module& module_;
  NameSearch& search_;
  std::vector<bool> is_wanted_;
  bool is_big_endian_;
  std::map<FieldId, Party> fields_;
  std::unordered_set<std::uint32_t> seen_records_;
  std::unordered_map<std::string_view, Value> stand_ins_;  ///< The wanted variables without storage.
  std::unordered_map<std::uint32_t, Op> lambda_blocks_;    ///< By closure type, the block that declares it.
  std::map<std::string, Site> sites_;
};

/// `config.size` is `config::size`. A dot before a colon is in a file's name.
std::string with_scopes(std::string name) {
  const std::size_t start = name.rfind(':') + 1;
  for (std::size_t dot = 0; (dot = name.find('.', start)) != std::string::npos;) name.replace(dot, 1, "::");
  return name;
}

}  // namespace

std::vector<UseSite> find_uses(std::span<const std::string> paths, const NameQuery& query) {
  NameSearch search({with_scopes(query.name), query.each}, "variable or field");
  Gathering<Site> sites;
  for_each_unit(paths, [&](QueriedUnit& unit, std::size_t index) {
    for (auto& [key, site] : UnitUses(unit, search).run()) {
      const auto access = static_cast<char>(site.access);
      sites.add(key + access, index, std::move(site));
    }
  });
  const Meant meant = search.resolve();
  std::vector<Site> found = sites.take();
  std::erase_if(found, [&](const UseSite& site) { return !meant.contains(site.used.identity); });
  for (UseSite& site : found) site.used.name = meant.at(site.used.identity);
  return with_units<UseSite>(std::move(found));
}

}  // namespace optree

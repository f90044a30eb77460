#include "query/call_sites.h"

#include <unordered_set>

#include "code/assembly.h"
#include "code/naming.h"
#include "query/dead_code.h"

namespace optree {
namespace {

bool is_function(Value value) { return value.is(RegisterKind::function_decl); }

/// What a method shares with those that it overrides, all of its signature but the class, within one class.
EntityId slot_in(UnitIdentity& unit, Type owner, Value method) {
  // As for the linker, classes of one name are one class wherever each unit has the definition from.
  const EntityId record = unit.reference(owner.stripped()).symbol;
  if (method.attributes().is(Special::destructor)) return joined(record, "~");
  const std::string_view signature = method.attributes().text(Key::signature);
  return joined(joined(record, method.name()),
                signature.substr(std::min(signature.size(), method.qualified_name().size())));
}

/// The variable or field that an indirect call reads its callee from, if it is that simple.
std::string_view pointer_name(Value callee) {
  callee = without_conversions(callee);
  if (callee.producer().is(Kind::load)) callee = callee.producer().operand(0);
  while (callee.producer().is(Kind::array_ref)) callee = callee.producer().operand(0);
  if (const FieldAccess access{callee}) return access.name();
  return callee.is_register() ? callee.name() : std::string_view();
}

/// The function whose address a value is; null for any other value.
Value addressed_function(Value value) {
  const Op address = value ? without_conversions(value).producer() : Op();
  return address.is(Kind::addr_expr) && is_function(address.operand(0)) ? address.operand(0) : Value();
}

/// As in `((int (*)(int))f)(1)`, or as the operand of an `asm` that calls it.
bool is_only_called(Op address) {
  Op op = address;
  while (op.result() && op.result().has_one_use()) {
    const Use use = op.result().uses().front();
    if (const Call call{use.user()}) return use.index() == 0 && call.function() == address.operand(0);
    op = use.user();
    if (op.is(Kind::asm_expr)) {
      const std::vector<AssemblyName> names = names_in_assembly(op);
      return std::any_of(names.begin(), names.end(), [&](const AssemblyName& each) {
        return each.operand == use.value() && each.role != AssemblyName::Role::mentioned;
      });
    }
    if (info(op.kind()).rule != Rule::conversion && !op.is(Kind::save_expr)) break;
  }
  return false;
}

/// One part of a function passing control to another is nothing that the source does.
bool is_internal_step(Value caller, Value callee) {
  return caller && as_written(caller) == as_written(callee) &&
         (caller.attributes().has(Key::variant) ||
          callee.attributes().text(Key::special).starts_with("coroutine_"));
}

bool is_compilers_code(Value owner) {
  return owner &&
         (as_written(owner).attributes().flag(Key::defaulted) || owner.attributes().has(Key::variant));
}

class UnitCalls {
 public:
  UnitCalls(const Program& program, UnitIdentity& unit, CallSearch& search)
      : program_(program),
        ids_(unit),
        unit_(unit),
        module_(unit.module()),
        search_(search),
        is_callee_(module_.id_limit()),
        is_caller_(module_.id_limit()),
        dead_code_(module_) {}

  void run() {
    for (const Value global : module_.globals()) consider(global);
    find_macros();
    for_each_operation(module_, [&](Op op, const Context& context) {
      if (op.is(Kind::bind_expr)) {
        for (const Value nested : op.registers()) consider(nested);
      }
      if (context.owner != last_owner_ || !context.owner)
        is_owner_wanted_ = wants(last_owner_ = context.owner);
      if (is_owner_wanted_) visit(op, context);
    });
  }

 private:
  /// Whom a finding calls. Only a word of assembly has a `symbol` and no `function`.
  struct Callee {
    CallKind kind;
    Value function = {};
    std::string_view name = {};
    bool is_symbol = false;
    bool needs_body = false;
  };

  bool wants(Value owner) {
    if (!search_.from || search_.is_graph) return program_.has(ids_, owner);
    return owner && is_caller_[as_written(owner).id().index] && program_.has(ids_, owner);
  }

  void consider(Value declaration) {
    if (!is_function(declaration)) return;
    const Value written = as_written(declaration);
    if (search_.from && search_.from->consider(unit_, declaration)) is_caller_[written.id().index] = true;
    const bool is_callee = search_.to && search_.to->consider(unit_, declaration);
    if (is_callee) is_callee_[written.id().index] = true;
    if ((is_callee || search_.is_graph) && declaration.attributes().flag(Key::virtual_) &&
        program_.has(ids_, written))
      note_overrider(written);
  }

  void find_macros() {
    const std::string_view name = search_.to ? search_.to->word() : "";
    const bool is_pattern = search_.to && search_.to->has_wildcard() && !search_.to->takes_everything();
    for (const Macro& macro : name.empty() && !is_pattern ? std::span<const Macro>() : module_.macros()) {
      const std::string_view own = module_.text(macro.name);
      is_from_macro_.push_back((is_pattern ? search_.to->fit({own, own}) != Fit::none : own == name) ||
                               (macro.parent && is_from_macro_[macro.parent.index]));
      has_macro_ |= is_from_macro_.back();
    }
    if (has_macro_) search_.has_macro = true;
  }

  bool is_from_macro(const Location& location) const {
    return has_macro_ && location.macro && is_from_macro_[location.macro.index];
  }

  void note_overrider(Value method) {
    std::vector<Type> classes = {method.attributes().type(Key::class_)};
    std::unordered_set<std::uint32_t> seen;
    const std::scoped_lock held(search_.lock);
    while (!classes.empty()) {
      const Type owner = classes.back();
      classes.pop_back();
      if (!owner || !seen.insert(owner.id().index).second) continue;
      search_.overriders[slot_in(ids_, owner, method)].try_emplace(
          ids_.reference(method), Party{display_name(method), {}, {}, {}, is_librarys(method)});
      for (const Attribute base : owner.layout().items(Key::bases))
        classes.push_back(base.record().type(Key::type));
    }
  }

  void visit(Op op, const Context& context) {
    if (has_macro_ && !search_.to->has_wildcard() && !op.is_near() && is_from_macro(op.location()))
      add(op, context, {CallKind::macro, {}, search_.to->word()});
    if (const Call call{op}) {
      if (op.attributes().flag(Key::elided) || !call.callee() || wrapped_thread_local(call.function()))
        return;
      if (call.function()) return add(op, context, {CallKind::direct, call.function()});
      if (call.virtual_method()) return add(op, context, {CallKind::virtual_, call.virtual_method()});
      add(op, context, {CallKind::indirect, {}, pointer_name(call.callee())});
    } else if (op.is(Kind::vec_init_expr) && op.attributes().global(Key::global)) {
      add(op, context, {CallKind::direct, op.attributes().global(Key::global)});
    } else if ((op.is(Kind::addr_expr) || op.is(Kind::ptrmem_cst)) && is_function(op.operand(0)) &&
               !is_only_called(op)) {
      add(op, context, {CallKind::address, op.operand(0)});
    } else if (op.is(Kind::asm_expr)) {
      for (const AssemblyName& name : names_in_assembly(op)) visit_assembly(op, context, name);
    }
  }

  void visit_assembly(Op op, const Context& context, const AssemblyName& name) {
    using Role = AssemblyName::Role;
    const CallKind kind = name.role == Role::mentioned ? CallKind::address : CallKind::direct;
    if (name.symbol.empty()) {
      const Value function = addressed_function(name.operand);
      if (function && kind == CallKind::direct) return add(op, context, {kind, function});
      if (name.role == Role::called)
        add(op, context, {CallKind::indirect, {}, name.operand ? pointer_name(name.operand) : ""});
    } else if (const Value global = ids_.global_with_symbol(name.symbol)) {
      if (is_function(global)) add(op, context, {kind, global});
    } else {
      if (name.role == Role::called && search_.to) offer_symbol(name.symbol, op.location());
      add(op, context, {kind, {}, name.symbol, true, name.role != Role::called});
    }
  }

  /// Assembly may call what no C code declares.
  void offer_symbol(const std::string& symbol, const Location& location) {
    NameSearch::Candidate candidate =
        NameSearch::candidate(unit_, {symbol_id(symbol)}, EntityKind::function, symbol, location);
    candidate.fit = search_.to->fit({symbol, symbol});
    candidate.is_definition = false;
    if (candidate.fit != Fit::none) search_.to->offer(std::move(candidate));
  }

  void add(Op op, const Context& context, const Callee& callee) {
    const bool is_wanted = !search_.to || callee.kind == CallKind::virtual_ || callee.is_symbol ||
                           (callee.function && is_callee_[as_written(callee.function).id().index]);
    if ((!is_wanted && !has_macro_) || (callee.function && is_internal_step(context.owner, callee.function)))
      return;
    const Location location = location_in_source(op, context);
    if (!is_wanted && !is_from_macro(location)) return;
    // GCC makes the `operator delete` of a `delete` expression a cleanup, in case the destructor throws.
    const bool is_spelled = context.cleanup == CleanupTime::scope && op.attributes().flag(Key::new_or_delete);
    const std::string_view cleanup = context.cleanup && !is_spelled ? name_of(*context.cleanup) : "";
    const bool is_implicit = !cleanup.empty() || is_compilers_code(context.owner);
    const bool is_dead = dead_code_.holds(op);
    const Reference from = context.owner ? ids_.reference(context.owner) : Reference{{}, ids_.file_id({})};
    const Reference to = callee.function ? ids_.reference(callee.function)
                                         : Reference{callee.is_symbol ? symbol_id(callee.name) : EntityId()};
    const EntityId place = ids_.place_id(location);
    const std::string_view name = callee.function ? as_written(callee.function).name() : callee.name;
    EntityId key = joined(joined(place, name), 2U * static_cast<unsigned>(callee.kind) + (is_dead ? 1 : 0));
    const auto with_parties = [&] {
      return joined(joined(joined(joined(key, from.symbol), from.own), to.symbol), to.own);
    };
    // The calls in the expansion of a macro or a pack share one place, and are still as many calls.
    // A vtable's slots for the variants and thunks of one method are not.
    const bool is_in_vtable = context.owner.is(RegisterKind::var_decl) &&
                              context.owner.attributes().flag(Key::artificial) &&
                              context.owner.name().starts_with("_ZT");
    if (!is_implicit && !is_in_vtable && callee.kind != CallKind::macro)
      key = joined(key, ++repeats_[with_parties()]);
    // A cleanup for exceptions often repeats the normal one.
    const std::size_t rank = 2 * ids_.index() + (context.cleanup == CleanupTime::exception ? 1 : 0);
    search_.sites.add(with_parties(), ids_.index(), rank, [&] {
      UnlinkedCall site{
          {{place_of(module_, location),
            {context.owner ? display_name(as_written(context.owner)) : std::string(top_level_asm)},
            {callee.function ? display_name(as_written(callee.function)) : std::string(callee.name)},
            callee.kind,
            is_implicit,
            module_.in_system_header(location),
            std::string(cleanup)},
           {ids_.file_id(location.file)}},
          from,
          to,
          key,
          is_from_macro(location) ? place : EntityId(),
          slot_of(op, callee),
          callee.needs_body};
      site.callee.is_in_system_header = is_librarys(callee.function);
      site.is_dead = is_dead;
      site.is_from_assembly = op.is(Kind::asm_expr) && callee.kind != CallKind::macro;
      return site;
    });
  }

  bool is_librarys(Value function) const {
    const Location at = function ? as_written(function).location() : Location();
    return function && (!at || module_.in_system_header(at));
  }

  EntityId slot_of(Op op, const Callee& callee) {
    if (callee.kind != CallKind::virtual_) return {};
    const Type stated = without_conversions(Call(op).callee()).producer().attributes().type(Key::type);
    const Type owner = stated ? stated : callee.function.attributes().type(Key::class_);
    return owner ? slot_in(ids_, owner, as_written(callee.function)) : EntityId();
  }

  const Program& program_;
  UnitIdentity& ids_;
  QueriedUnit unit_;
  const Module& module_;
  CallSearch& search_;
  std::vector<bool> is_callee_;
  std::vector<bool> is_caller_;
  std::vector<bool> is_from_macro_;  ///< By macro: whether it is, or was expanded through, the one asked for.
  bool has_macro_ = false;
  Value last_owner_;
  bool is_owner_wanted_ = false;
  DeadCode dead_code_;
  std::unordered_map<EntityId, std::uint64_t> repeats_;
};

}  // namespace

void add_calls(const Program& program, UnitIdentity& unit, CallSearch& search) {
  UnitCalls(program, unit, search).run();
}

}  // namespace optree

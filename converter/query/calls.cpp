// Who calls whom, and where a function's address is taken.
#include <map>
#include <optional>
#include <unordered_set>

#include "optree/views.h"
#include "query/gather.h"
#include "query/name_search.h"

namespace optree {
namespace {

bool is_function(Value value) { return value.is(RegisterKind::function_decl); }

/// What a method shares with those that it overrides: all of its signature but the class.
std::string override_key(Value method) {
  if (method.attributes().text(Key::special) == "destructor") return "~";
  const std::string_view signature = method.attributes().text(Key::signature);
  return std::string(method.name())
      .append(signature.substr(std::min(signature.size(), method.qualified_name().size())));
}

std::string slot_in(Type owner, Value method) {
  return std::string(qualified_name(owner.stripped())) + '\n' + override_key(method);
}

/// The variable or field that an indirect call reads its callee from, if it is that simple.
std::string pointer_name(Value callee) {
  callee = without_conversions(callee);
  if (callee.producer().is(Kind::load)) callee = callee.producer().operand(0);
  while (callee.producer().is(Kind::array_ref)) callee = callee.producer().operand(0);
  if (const FieldAccess access{callee}) return std::string(access.name());
  return callee.is_register() ? std::string(callee.name()) : std::string();
}

struct Site : Traced<CallSite> {
  std::string slot;  ///< Of a virtual call.
};

struct Search {
  std::optional<NameSearch> to;
  std::optional<NameSearch> from;
  bool keeps_all_callers = false;
  Gathering<Site> sites;
  /// A unit that calls through a base need not know the derived class, so all virtual calls are kept until
  /// this says, for each slot in each base, which of the candidates override it.
  std::map<std::string, std::map<std::string, std::string>> overriders;
  std::mutex lock;
};

class UnitCalls {
 public:
  UnitCalls(QueriedUnit& unit, std::size_t index, Search& search)
      : unit_(unit),
        module_(unit.module()),
        index_(index),
        search_(search),
        is_callee_(module_.id_limit()),
        is_caller_(module_.id_limit()) {}

  void run() {
    for (const Value global : module_.globals()) consider(global);
    for_each_operation(module_, [&](Op op, const Context& context) {
      if (op.is(Kind::bind_expr)) {
        for (const Value nested : op.registers()) consider(nested);
      }
      if (search_.from && !search_.keeps_all_callers && !is_caller_[as_written(context.owner).id().index])
        return;
      visit(op, context);
    });
  }

 private:
  void consider(Value declaration) {
    if (!is_function(declaration)) return;
    const Value written = as_written(declaration);
    if (search_.from && search_.from->consider(unit_, declaration)) is_caller_[written.id().index] = true;
    if (!search_.to || !search_.to->consider(unit_, declaration)) return;
    is_callee_[written.id().index] = true;
    if (declaration.attributes().flag(Key::virtual_)) note_overrider(written);
  }

  void note_overrider(Value method) {
    const Party& party = unit_.party_of(method);
    std::vector<Type> classes = {method.attributes().type(Key::class_)};
    std::unordered_set<std::uint32_t> seen;
    const std::scoped_lock held(search_.lock);
    while (!classes.empty()) {
      const Type owner = classes.back();
      classes.pop_back();
      if (!owner || !seen.insert(owner.id().index).second) continue;
      search_.overriders[slot_in(owner, method)][party.identity] = party.name;
      for (const Attribute base : owner.layout().items(Key::bases))
        classes.push_back(base.record().type(Key::type));
    }
  }

  void visit(Op op, const Context& context) {
    if (const Call call{op}) {
      if (op.attributes().flag(Key::elided) || !call.callee() || wrapped_thread_local(call.function()))
        return;
      if (call.function()) {
        add(op, context, CallKind::direct, call.function());
      } else if (call.virtual_method()) {
        add(op, context, CallKind::virtual_, call.virtual_method());
      } else if (!search_.to) {
        add(op, context, CallKind::indirect, {});
      }
    } else if (op.is(Kind::vec_init_expr) && op.attributes().global(Key::global)) {
      add(op, context, CallKind::direct, op.attributes().global(Key::global));
    } else if ((op.is(Kind::addr_expr) || op.is(Kind::ptrmem_cst)) && op.operand(0) &&
               is_function(op.operand(0)) && !is_only_called(op)) {
      add(op, context, CallKind::address, op.operand(0));
    }
  }

  /// As in `((int (*)(int))f)(1)`.
  static bool is_only_called(Op address) {
    Op op = address;
    while (op.result() && op.result().has_one_use()) {
      const Use use = op.result().uses().front();
      if (const Call call{use.user()}) return use.index() == 0 && call.function() == address.operand(0);
      op = use.user();
      if (info(op.kind()).rule != Rule::conversion && !op.is(Kind::save_expr)) break;
    }
    return false;
  }

  /// One part of a function passing control to another is nothing that the source does.
  static bool is_internal_step(Value caller, Value callee) {
    return as_written(caller) == as_written(callee) &&
           (caller.attributes().has(Key::variant) ||
            callee.attributes().text(Key::special).starts_with("coroutine_"));
  }

  static bool is_compilers_code(Value owner) {
    const Attributes attributes = as_written(owner).attributes();
    return attributes.flag(Key::defaulted) || owner.attributes().has(Key::variant);
  }

  void add(Op op, const Context& context, CallKind kind, Value callee) {
    const bool is_wanted =
        !search_.to || kind == CallKind::virtual_ || is_callee_[as_written(callee).id().index];
    if (!is_wanted || (callee && is_internal_step(context.owner, callee))) return;
    Site site;
    const Location location = location_in_source(op, context);
    site.place = place_of(module_, location);
    site.is_in_system_header = module_.in_system_header(location);
    site.caller = unit_.party_of(context.owner);
    site.callee = callee ? unit_.party_of(callee) : Party{pointer_name(Call(op).callee())};
    site.kind = kind;
    site.origin = unit_.origin(location, context.owner);
    site.cleanup = context.cleanup;
    // GCC makes the `operator delete` of a `delete` expression a cleanup, in case the destructor throws.
    const bool is_spelled = context.cleanup == "scope" && op.attributes().flag(Key::new_or_delete);
    if (is_spelled) site.cleanup = {};
    site.is_implicit = !site.cleanup.empty() || is_compilers_code(context.owner);
    if (kind == CallKind::virtual_) {
      const Type stated = without_conversions(Call(op).callee()).producer().attributes().type(Key::type);
      const Type owner = stated ? stated : callee.attributes().type(Key::class_);
      if (owner) site.slot = slot_in(owner, as_written(callee));
    }
    std::string key = unit_.place_key(location) + site.caller.identity + '\n' + site.callee.name + '\n' +
                      site.callee.identity + static_cast<char>(kind);
    // The calls in the expansion of a macro or a pack share one place, and are still as many calls.
    // A vtable's slots for the variants and thunks of one method are not.
    const bool is_in_vtable = context.owner.is(RegisterKind::var_decl) &&
                              context.owner.attributes().flag(Key::artificial) &&
                              context.owner.name().starts_with("_ZT");
    if (!site.is_implicit && !is_in_vtable) key += std::to_string(++repeats_[key]);
    // A cleanup for exceptions often repeats the normal one.
    const std::size_t rank = 2 * index_ + (context.cleanup == "exception" ? 1 : 0);
    search_.sites.add(std::move(key), rank, std::move(site));
  }

  QueriedUnit& unit_;
  const Module& module_;
  std::size_t index_;
  Search& search_;
  std::vector<bool> is_callee_;
  std::vector<bool> is_caller_;
  std::unordered_map<std::string, std::size_t> repeats_;
};

bool reaches(Site& site, const Search& search, const Meant& callees) {
  if (callees.contains(site.callee.identity)) return true;
  const auto found = search.overriders.find(site.slot);
  if (found == search.overriders.end()) return false;
  for (const auto& [identity, name] : found->second) {
    if (callees.contains(identity)) site.may_reach += (site.may_reach.empty() ? "" : ", ") + name;
  }
  return !site.may_reach.empty();
}

void run(Search& search, std::span<const std::string> paths, const NameQuery& to, const NameQuery& from) {
  if (!to.name.empty()) search.to.emplace(to, "function");
  if (!from.name.empty()) search.from.emplace(from, "function");
  for_each_unit(paths, [&](QueriedUnit& unit, std::size_t index) { UnitCalls(unit, index, search).run(); });
}

}  // namespace

std::vector<CallSite> find_calls(std::span<const std::string> paths, const NameQuery& to,
                                 const NameQuery& from) {
  Search search;
  run(search, paths, to, from);
  const Meant callees = search.to ? search.to->resolve() : Meant();
  const Meant callers = search.from ? search.from->resolve() : Meant();
  std::vector<Site> found;
  for (Site& site : search.sites.take()) {
    if ((!search.from || callers.contains(site.caller.identity)) &&
        (!search.to || reaches(site, search, callees)))
      found.push_back(std::move(site));
  }
  return with_units<CallSite>(std::move(found));
}

CallGraph find_call_graph(std::span<const std::string> paths, const NameQuery& root) {
  Search search{.keeps_all_callers = true};
  run(search, paths, {}, root);
  CallGraph graph;
  for (const auto& [identity, name] : search.from ? search.from->resolve() : Meant())
    graph.roots.push_back({name, identity});
  graph.calls = with_units<CallSite>(search.sites.take());
  return graph;
}

}  // namespace optree

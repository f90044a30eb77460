// Who calls whom, and where a function's address is taken.
#include <unordered_set>

#include "query/call_sites.h"
#include "query/folded_uses.h"

namespace optree {
namespace {

class CallQuery {
 public:
  CallQuery(Project& project, const NameQuery& to, const NameQuery& from, bool is_graph)
      : program_(project.program()), linker_(search(to, from, is_graph)), parties_(linker_) {}

  std::vector<CallSite> calls() {
    std::vector<UnlinkedCall> sites = search_.sites.take();
    std::erase_if(sites, [&](UnlinkedCall& site) { return !link(site); });
    if (search_.to) keep_wanted_callees(sites);
    merge_linked(sites, [](const UnlinkedCall& site) {
      return joined(joined(site.key, site.caller.id), site.callee.id);
    });
    return with_units<CallSite>(program_, std::move(sites));
  }

  std::string missing() const { return folded_ && !callees_.empty() ? folded_->missing_calls() : ""; }

  std::vector<Party> callers() {
    std::vector<Party> parties;
    for (const auto& [id, entity] : callers_) parties.push_back(parties_.of({entity.name}, id));
    std::stable_sort(parties.begin(), parties.end(),
                     [](const Party& a, const Party& b) { return a.name < b.name; });
    return parties;
  }

 private:
  const Linker& search(const NameQuery& to, const NameQuery& from, bool is_graph) {
    if (!to.name.empty()) search_.to.emplace(to, "function or macro");
    if (!from.name.empty()) search_.from.emplace(from, "function");
    search_.is_graph = is_graph;
    if (search_.to && !search_.from && !search_.to->word().empty())
      folded_.emplace(program_, std::string(search_.to->word()));
    const auto add_unit = [&](UnitIdentity& unit) {
      add_calls(program_, unit, search_);
      if (folded_ && !unit.module().is_cxx()) folded_->add(unit, false);
    };
    const Linker& linker = program_.link(add_unit);
    if (search_.to && (search_.to->has_candidates() || !search_.has_macro))
      callees_ = search_.to->resolve(linker);
    if (search_.from) callers_ = search_.from->resolve(linker);
    const bool widens_callees = search_.to && search_.to->widen(linker, callees_);
    if ((search_.from && !is_graph && search_.from->widen(linker, callers_)) || widens_callees) {
      search_.sites.take();
      program_.for_each_unit(add_unit);
    }
    return linker;
  }

  /// Gives the site its parties. Returns whether it is a part of the program, and of a caller that is wanted.
  bool link(UnlinkedCall& site) {
    if (linker_.is_overridden(site.from)) return false;
    site.caller = parties_.of(std::move(site.caller), site.trace.subject = linker_.id_of_own(site.from));
    if (search_.from && !search_.is_graph && !callers_.contains(site.caller.id)) return false;
    if (!site.to.key()) return site.callee = parties_.of(std::move(site.callee), {}), true;
    const std::vector<Linker::Target> targets = linker_.targets(site.to);
    const DefinedEntity* body = targets.front().body;
    if (site.needs_body && (body == nullptr || body->kind != EntityKind::function)) return false;
    if (targets.size() == 1 && body != nullptr && body->name != site.callee.name &&
        body->name.find(" #") == std::string::npos && site.callee.name.find(" #") == std::string::npos)
      site.alias = std::exchange(site.callee.name, body->name);
    site.callee = parties_.of(std::move(site.callee), linker_.id_of(site.to));
    for (const Linker::Target& target : targets.size() > 1 ? targets : std::vector<Linker::Target>())
      site.candidates.push_back(parties_.of(target));
    std::stable_sort(site.candidates.begin(), site.candidates.end(),
                     [](const auto& a, const auto& b) { return a.place < b.place; });
    if (site.slot) add_overriders(site);
    return true;
  }

  void add_overriders(UnlinkedCall& site) {
    std::map<std::pair<std::string, EntityId>, Party> found;
    for (const auto& [reference, method] : search_.overriders[site.slot]) {
      for (const Linker::Target& target : linker_.targets(reference)) {
        if (target.id != site.callee.id && (search_.is_graph || callees_.contains(target.id)))
          found.try_emplace({method.name, target.id}, parties_.of(method, target.id));
      }
    }
    for (auto& [key, party] : found) site.overriders.push_back(std::move(party));
  }

  bool calls_meant(UnlinkedCall& site) const {
    const auto is_meant = [&](const Party& party) { return callees_.contains(party.id); };
    if (is_meant(site.callee) || std::any_of(site.candidates.begin(), site.candidates.end(), is_meant))
      return site.overriders.clear(), true;
    for (const Party& party : site.overriders)
      site.may_reach += (site.may_reach.empty() ? "" : ", ") + party.name;
    return !site.overriders.empty();
  }

  /// An expansion of the macro is shown by the best that it has: a call of the function of the same name, or
  /// else all its calls, or else itself.
  void keep_wanted_callees(std::vector<UnlinkedCall>& sites) const {
    enum Sort { unwanted, expansion, call_in_expansion, meant_call };
    const auto expansion_of = [](const UnlinkedCall& site) { return joined(site.expansion, site.caller.id); };
    std::vector<Sort> sorts;
    std::unordered_map<EntityId, Sort> best;
    for (UnlinkedCall& site : sites) {
      sorts.push_back(calls_meant(site)              ? meant_call
                      : !site.expansion              ? unwanted
                      : site.kind == CallKind::macro ? expansion
                                                     : call_in_expansion);
      if (site.expansion) best[expansion_of(site)] = std::max(best[expansion_of(site)], sorts.back());
    }
    std::erase_if(sites, [&](const UnlinkedCall& site) {
      const Sort sort = sorts[&site - sites.data()];
      return sort == unwanted || (site.expansion && sort < best[expansion_of(site)]);
    });
  }

  Program& program_;
  CallSearch search_;
  std::optional<FoldedUses> folded_;
  Meant callees_;
  Meant callers_;
  const Linker& linker_;
  Parties parties_;
};

}  // namespace

Calls find_calls(Project& project, const NameQuery& to, const NameQuery& from) {
  CallQuery query(project, to, from, false);
  return {query.calls(), query.missing()};
}

std::vector<CallSite> find_calls(std::span<const std::string> paths, const NameQuery& to,
                                 const NameQuery& from) {
  Project project(paths);
  return find_calls(project, to, from).sites;
}

CallGraph find_call_graph(Project& project, const NameQuery& root) {
  CallQuery query(project, {}, root, true);
  return {query.calls(), query.callers()};
}

CallGraph find_call_graph(std::span<const std::string> paths, const NameQuery& root) {
  Project project(paths);
  return find_call_graph(project, root);
}

}  // namespace optree

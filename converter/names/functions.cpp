#include "names/functions.h"

#include <algorithm>

#include "model/text.h"
#include "names/name_search.h"
#include "optree/lookup.h"
#include "project/version.h"

namespace optree {
namespace {

std::vector<Op> functions_in(Op root) {
  std::vector<Op> functions;
  for (const Op op : root.subtree()) {
    if (op.is(Kind::function_decl)) functions.push_back(op);
  }
  return functions;
}

/// Keeps those of a module's `functions` that the search means.
void keep_meant(const Module& module, NameSearch& search, std::vector<Op>& functions) {
  LoneUnit lone(module);
  QueriedUnit unit(lone.identity());
  std::erase_if(functions, [&](Op op) { return !search.consider(unit, op.operand(0)); });
  if (!search.has_candidates()) return functions.clear();
  const Linker& linker = lone.linker();
  const Meant meant = search.resolve(linker);
  std::erase_if(functions, [&](Op op) {
    return !meant.contains(linker.id_of_own(lone.identity().reference(op.operand(0))));
  });
}

}  // namespace

std::vector<Op> functions_called(const Module& module, const std::string& name) {
  std::vector<Op> functions = functions_in(module.root());
  const auto has_name = [&](Op op) { return is_named(op.operand(0), name); };
  if (std::any_of(functions.begin(), functions.end(), has_name)) {
    std::erase_if(functions, std::not_fn(has_name));
    return functions;
  }
  NameSearch search({name, true}, "function");
  keep_meant(module, search, functions);
  if (functions.empty())
    throw Error("no function " + in_quotes(name) + " is defined in " + module.describe({}));
  return functions;
}

std::vector<Op> functions_meant(const Module& module, const NameQuery& query) {
  std::vector<Op> functions = functions_in(module.root());
  std::erase_if(functions, repeats_origin);
  NameSearch search(query, "function with a body");
  keep_meant(module, search, functions);
  if (functions.empty()) search.fail_to_find();
  return functions;
}

std::vector<FoundFunction> find_versions(Program& program, const NameQuery& query) {
  NameSearch search(query, "function with a body");
  std::mutex lock;
  std::vector<std::tuple<std::size_t, std::string, Reference, EntityId>> matches;
  const Linker& linker = program.link([&](UnitIdentity& identity) {
    QueriedUnit unit(identity);
    for (const Value global : identity.module().globals()) {
      if (global.is(RegisterKind::function_decl) && identity.alias_target(global))
        search.consider(unit, global);
    }
    for (const Op definition : identity.module().definitions()) {
      if (!definition.is(Kind::function_decl) || !holds_own_code(definition) ||
          !program.has(identity, definition.operand(0)))
        continue;
      for (const Op op : identity.module().is_cxx() ? std::vector{definition} : functions_in(definition)) {
        const Reference reference = identity.reference(op.operand(0));
        if (!search.consider(unit, op.operand(0)) && !identity.has_aliases()) continue;
        const EntityId version = version_of(identity, Function(definition));
        const std::scoped_lock held(lock);
        matches.emplace_back(identity.index(), definition.operand(0).key(), reference, version);
      }
    }
  });
  const Meant meant = search.resolve(linker);
  std::stable_sort(matches.begin(), matches.end(),
                   [](const auto& a, const auto& b) { return std::get<0>(a) < std::get<0>(b); });
  std::vector<FoundFunction> found;
  std::set<EntityId> versions;
  for (const auto& [unit, key, reference, version] : matches) {
    if (meant.contains(linker.id_of_own(reference)) && versions.insert(version).second)
      found.push_back({unit, key});
  }
  if (found.empty()) search.fail_to_find();
  return found;
}

}  // namespace optree

// The call graph: a box for each function, and an arrow to each that it calls.
#include <map>
#include <set>
#include <utility>

#include "draw/draw.h"
#include "optree/query.h"

namespace optree {
namespace {

using Callees = std::map<std::string, std::vector<const CallSite*>>;

/// Breadth first, so that `depth` counts the shortest way.
std::vector<const CallSite*> reached_from(const std::vector<std::string>& roots, const Callees& callees,
                                          unsigned depth) {
  std::vector<const CallSite*> reached;
  std::set<std::string> seen(roots.begin(), roots.end());
  std::vector<std::string> level = roots;
  for (unsigned distance = 0; !level.empty() && (depth == 0 || distance < depth); ++distance) {
    for (const std::string& caller : std::exchange(level, {})) {
      const auto found = callees.find(caller);
      if (found == callees.end()) continue;
      for (const CallSite* call : found->second) {
        reached.push_back(call);
        if (seen.insert(call->callee.identity).second) level.push_back(call->callee.identity);
      }
    }
  }
  return reached;
}

}  // namespace

Picture draw_calls(std::span<const std::string> paths, const DrawOptions& options) {
  const CallGraph graph = find_call_graph(paths, {options.function});
  Callees callees;
  std::vector<std::string> callers;
  for (const CallSite& call : graph.calls) {
    const bool is_call = call.kind == CallKind::direct || call.kind == CallKind::virtual_;
    if (!is_call || (call.is_in_system_header && !options.all)) continue;
    if (!callees.contains(call.caller.identity)) callers.push_back(call.caller.identity);
    callees[call.caller.identity].push_back(&call);
  }
  Picture picture{.direction = "LR"};
  std::map<std::string, std::size_t> boxes;
  const auto box_of = [&](const Party& party) {
    const auto [entry, is_new] = boxes.try_emplace(party.identity, picture.boxes.size());
    if (is_new) picture.add({party.name});
    require_readable(picture.boxes.size(), options,
                     options.function.empty() ? "narrow it with --function NAME and --depth N"
                                              : "narrow it with --depth N");
    return entry->second;
  };
  if (!options.function.empty()) callers.clear();
  for (const Party& root : graph.roots) {
    const std::size_t box = box_of(root);
    picture.boxes[box].sort = Box::Sort::declaration;
    callers.push_back(root.identity);
  }
  std::set<std::tuple<std::size_t, std::size_t, CallKind>> drawn;
  for (const CallSite* call : reached_from(callers, callees, options.depth)) {
    const std::size_t from = box_of(call->caller);
    const std::size_t to = box_of(call->callee);
    if (drawn.emplace(from, to, call->kind).second)
      picture.arrows.push_back({from, to, call->kind == CallKind::virtual_ ? "virtual" : ""});
  }
  return picture;
}

}  // namespace optree

// The call graph: a box for each function, and an arrow to each that it calls.
#include <map>
#include <set>
#include <utility>

#include "draw/draw.h"
#include "optree/query.h"

namespace optree {
namespace {

struct Edge {
  const Party* callee;
  std::string_view label;
  bool is_in_library = false;
};

class CallPicture {
 public:
  CallPicture(const CallGraph& graph, const DrawOptions& options) : options_(options) {
    for (const CallSite& call : graph.calls) {
      if (call.kind != CallKind::direct && call.kind != CallKind::virtual_) continue;
      const bool is_in_library = call.is_in_system_header && !options.all;
      std::vector<Edge>& edges = edges_[call.caller.id];
      if (!is_in_library && callers_seen_.insert(call.caller.id).second) callers_.push_back(&call.caller);
      if (call.candidates.empty())
        edges.push_back({&call.callee,
                         call.kind == CallKind::virtual_ ? "virtual"
                         : call.is_dead                  ? "dead"
                                                         : "",
                         is_in_library});
      for (const Party& candidate : call.candidates)
        edges.push_back({&candidate, "candidate", is_in_library});
      for (const Party& overrider : call.overriders) edges.push_back({&overrider, "virtual", is_in_library});
    }
    for (const Party& root : graph.roots) picture_.boxes[box_of(root)].sort = Box::Sort::declaration;
    if (!options.function.empty()) callers_.clear();
    for (const Party& root : graph.roots) callers_.push_back(&root);
  }

  /// Breadth first, so that the depth counts the shortest way.
  Picture draw() {
    std::set<EntityId> seen;
    for (const Party* caller : callers_) seen.insert(caller->id);
    std::vector<const Party*> level = callers_;
    for (unsigned distance = 0; !level.empty() && (options_.depth == 0 || distance < options_.depth);
         ++distance) {
      for (const Party* caller : std::exchange(level, {})) {
        for (const Edge& edge : edges_of(caller->id)) {
          add_arrow(*caller, edge);
          if (seen.insert(edge.callee->id).second) level.push_back(edge.callee);
        }
      }
    }
    return std::move(picture_);
  }

 private:
  /// The inside of the library is not drawn, but what it calls back in the project is.
  std::vector<Edge> edges_of(EntityId caller) {
    std::vector<Edge> shown;
    std::set<EntityId> seen = {caller};
    for (std::vector<EntityId> pending = {caller}; !pending.empty();) {
      const EntityId at = pending.back();
      pending.pop_back();
      for (const Edge& edge : edges_[at]) {
        if (!edge.is_in_library && at == caller) {
          shown.push_back(edge);
        } else if (seen.insert(edge.callee->id).second) {
          edge.callee->is_in_system_header ? pending.push_back(edge.callee->id)
                                           : shown.push_back({edge.callee, "through the library"});
        }
      }
    }
    return shown;
  }

  std::size_t box_of(const Party& party) {
    const auto [entry, is_new] = boxes_.try_emplace(party.id, picture_.boxes.size());
    if (is_new) picture_.add({party.name});
    require_readable(picture_.boxes.size(), options_,
                     options_.function.empty() ? "narrow it with --function NAME and --depth N"
                                               : "narrow it with --depth N");
    return entry->second;
  }

  void add_arrow(const Party& caller, const Edge& edge) {
    const std::size_t from = box_of(caller);
    const std::size_t to = box_of(*edge.callee);
    if (drawn_.emplace(from, to, edge.label).second)
      picture_.arrows.push_back({from, to, std::string(edge.label)});
  }

  const DrawOptions& options_;
  std::map<EntityId, std::vector<Edge>> edges_;
  std::set<EntityId> callers_seen_;
  std::vector<const Party*> callers_;
  std::map<EntityId, std::size_t> boxes_;
  std::set<std::tuple<std::size_t, std::size_t, std::string_view>> drawn_;
  Picture picture_{.direction = "LR"};
};

}  // namespace

Picture draw_calls(Project& project, const DrawOptions& options) {
  const CallGraph graph = find_call_graph(project, {options.function});
  return CallPicture(graph, options).draw();
}

}  // namespace optree

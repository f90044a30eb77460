#include "project/functions.h"

#include <condition_variable>

#include "project/version.h"
#include "system/parallel.h"

namespace optree {
namespace {

/// Units claim their versions in their own order, so that which unit gets one does not depend on timing.
class Claims {
 public:
  /// Each unit must call it once, also one that failed to load. Removes what an earlier unit has claimed.
  void claim(std::size_t unit, std::vector<std::pair<EntityId, Function>>& versions) {
    std::unique_lock held(lock_);
    turn_changed_.wait(held, [&] { return turn_ == unit; });
    std::erase_if(versions, [&](const auto& each) { return !claimed_.insert(each.first).second; });
    ++turn_;
    turn_changed_.notify_all();
  }

 private:
  std::mutex lock_;
  std::condition_variable turn_changed_;
  std::size_t turn_ = 0;
  std::unordered_set<EntityId> claimed_;
};

}  // namespace

void for_each_version(Program& program, const std::function<bool(UnitIdentity&, Function)>& is_wanted,
                      const std::function<void(UnitIdentity&, std::span<const Function>)>& job) {
  Claims claims;
  const auto visit = [&](UnitIdentity& unit, bool& has_claimed) {
    std::vector<std::pair<EntityId, Function>> versions;
    for (const Op definition : unit.module().definitions()) {
      const Function function(definition);
      if (!function || !holds_own_code(definition) || !program.has(unit, function.declaration()) ||
          !is_wanted(unit, function))
        continue;
      versions.emplace_back(program.size() > 1 ? version_of(unit, function) : EntityId{versions.size()},
                            function);
    }
    has_claimed = true;
    claims.claim(unit.index(), versions);
    std::vector<Function> functions;
    for (const auto& [version, function] : versions) functions.push_back(function);
    job(unit, functions);
  };
  in_parallel(program.size(), [&](std::size_t index) {
    bool has_claimed = false;
    const auto pass_turn = [&] {
      std::vector<std::pair<EntityId, Function>> none;
      if (!has_claimed) claims.claim(index, none);
    };
    try {
      if (program.has_unit(index))
        program.with_unit(index, [&](UnitIdentity& unit) { visit(unit, has_claimed); });
    } catch (...) {
      pass_turn();
      throw;
    }
    pass_turn();
  });
}

}  // namespace optree

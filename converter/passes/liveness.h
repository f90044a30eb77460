// What the observable behaviour of a module depends on. All else is presumed dead, so that a variable that
// only feeds itself, and functions that only call each other, are dead too.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "passes/effects.h"

namespace optree::passes {

class Liveness {
 public:
  explicit Liveness(const Module& module);

  /// A dead assignment can still have a needed result, for which assigned_value() can stand.
  bool is_live(Op op) const { return is_live_[op.id().index]; }
  /// Of a register or a result.
  bool is_needed(Value value) const { return is_needed_[value.id().index]; }

  /// Whether the operation yields its result only if that is needed.
  static bool may_lose_result(Op op);

 private:
  void add_roots();
  void follow_all();
  void keep_consumer(Op op);
  void keep(Op op);
  void keep_yields(Op op);
  void keep_all(Op root);
  void need(Value value);
  void need_named(std::string_view name);
  void need_words(std::string_view text);
  void need_mentioned(Attributes attributes);
  void follow(Op op);
  void follow(Value inner_register);
  void scan(Op definition);
  void scan_register(Value inner_register);

  const Module& module_;
  Effects effects_;
  Arithmetic arithmetic_;
  std::vector<bool> is_live_;
  std::vector<bool> is_needed_;
  std::vector<bool> has_consumer_;
  std::vector<Op> new_operations_;
  std::vector<Value> new_registers_;
  /// Live because the program can see them fail, and not yet known to have a live user.
  std::vector<Op> faulting_;
  /// The internal globals that no text has named yet, by name and symbol.
  std::unordered_multimap<std::string_view, Value> unnamed_;
  /// The stores that wait for their local to be needed are a list, from the local's id through their own.
  std::vector<OpId> next_store_;
};

}  // namespace optree::passes

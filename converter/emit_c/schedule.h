// Decides which values are written in place and which go through a temporary.
//
// A value with one use waits until its user takes it. The invariant is that all waiting values commute:
// before anything is added that must follow one of them, that one is stored in a temporary. So whatever
// order C gives to the operands of an operator or a call, the outcome is that of the export's order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "emit_c/types.h"

namespace optree::emit {

/// Sets of what code may read and write: one bit for memory, and the others shared among private locals.
struct Effects {
  static constexpr std::uint64_t memory = 1;

  std::uint64_t reads = 0;
  std::uint64_t writes = 0;
  /// The writes that no sequence point follows, which are those outside calls.
  std::uint64_t stores = 0;

  static Effects reading(std::uint64_t what) { return {what, 0, 0}; }
  static Effects storing(std::uint64_t what) { return {0, what, what}; }
  static Effects calling() { return {memory, memory, 0}; }
  static Effects anything() { return {UINT64_MAX, UINT64_MAX, UINT64_MAX}; }

  bool is_none() const { return (reads | writes) == 0; }
  bool conflicts_with(const Effects& other) const {
    return ((writes & (other.reads | other.writes)) | (reads & other.writes)) != 0;
  }
  Effects& operator|=(const Effects& other);
};

struct Expression {
  Code code = {};
  /// The type that C gives it. Its value is always the export's, even where the type is another.
  Identity type = Identity::unknown;
  /// Of a pointer, a better spelling of what it points to; of a place, the pointer that it is reached by.
  Code inverse = {};
  /// Of a number of bytes, what it is `factor` times.
  Code count = {};
  std::int64_t factor = 0;
  /// Known to be 0 or 1.
  bool is_truth = false;
};

class Schedule {
 public:
  using Slot = std::uint64_t;

  /// What a body came to. `effects` are those of the values that were taken at its end.
  struct Part {
    Block lines;
    Effects effects;
  };

  Schedule(Types& types, std::string temporary_prefix)
      : types_(types), temporary_prefix_(std::move(temporary_prefix)) {}

  /// Starts on an operation. What is taken from now on counts towards its effects.
  void begin(Op op);
  Op current() const { return current_; }
  const Effects& effects() const { return body_.effects; }
  Effects take_effects() { return std::exchange(body_.effects, {}); }
  void add_effects(const Effects& effects) { body_.effects |= effects; }
  /// Adds the effects of the operation itself, which must follow the stores in its operands.
  void access(const Effects& effects);
  /// Stores each waiting value that must come before code with these effects.
  void settle(const Effects& effects);

  /// Keeps the operation's value for its users. It waits if `is_single`.
  void define(Slot slot, Type type, Expression expression, bool is_single);
  /// Keeps a name that stands for the value from now on.
  void define_name(Slot slot, Expression name) { values_[slot] = {std::move(name), {}, {}, false}; }
  std::optional<Expression> take(Slot slot);
  /// Makes a waiting value safe to spell several times.
  void pin(Slot slot);
  /// A temporary that holds an expression of the operation at hand.
  Expression hold(Type type, const Expression& expression);
  /// Ends an operation whose value nobody needs.
  void discard(const Expression& expression);

  /// Adds a statement with the effects gathered so far.
  void add(Shape shape, std::string text);
  /// Adds statements that may do anything.
  void add(Block lines);
  Block& lines() { return body_.lines; }
  Line line(Shape shape, std::string text) const { return {shape, std::move(text), current_}; }
  std::string new_temporary() { return temporary_prefix_ + std::to_string(++temporaries_); }

  /// Runs `job` with no values waiting and no lines written, and returns what it wrote.
  template <typename Job>
  Part nested(Job job) {
    Body outer = std::exchange(body_, {});
    const Op op = current_;
    job();
    settle(Effects::anything());
    current_ = op;
    Body inner = std::exchange(body_, std::move(outer));
    return {std::move(inner.lines), inner.effects};
  }

  /// In a static initializer, where there can be no temporary.
  bool is_constant = false;
  /// In the header of an OpenMP loop, whose form must not be broken up for its length.
  bool keeps_whole = false;

 private:
  struct Known {
    Expression expression;
    Effects effects;
    Type type;
    bool is_waiting;
  };
  struct Body {
    Block lines;
    std::vector<Slot> waiting;
    Effects effects;
  };

  template <typename Predicate>
  void store_if(Predicate must_go);
  void store(Known& known);

  Types& types_;
  std::unordered_map<Slot, Known> values_;
  Body body_;
  Op current_;
  std::string temporary_prefix_;
  std::size_t temporaries_ = 0;
};

}  // namespace optree::emit

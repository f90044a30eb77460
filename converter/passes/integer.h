// Integers of the target, up to 128 bits wide.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "optree/editor.h"

namespace optree::passes {

using Bits = unsigned __int128;
using SignedBits = __int128;

struct Width {
  unsigned precision;
  bool is_signed;

  bool operator==(const Width&) const = default;
};

/// Of an integer, enum, boolean or pointer; nothing for another type, or one that is too wide.
std::optional<Width> width_of(Type type);

class Integer {
 public:
  /// Keeps the low bits, as a conversion does.
  Integer(Bits bits, Width width);
  /// Nothing if the decimal number does not fit.
  static std::optional<Integer> parse(std::string_view text, Width width);

  /// Extended to 128 bits with its sign.
  Bits bits() const { return bits_; }
  Width width() const { return width_; }
  bool is_zero() const { return bits_ == 0; }
  bool is_negative() const { return width_.is_signed && static_cast<SignedBits>(bits_) < 0; }
  std::string text() const;
  /// Whether it lies in the range of a type of its width, which for an enum can be narrower.
  bool lies_in(Type type) const;

  // Both sides must have one width.
  bool operator==(const Integer&) const = default;
  bool operator<(const Integer& other) const;

 private:
  Bits bits_;
  Width width_;
};

/// The constant that a value is, also as the result of an assignment, a comma or a block.
std::optional<Integer> constant_value(Value value);

/// What an operation gives for constant operands; nothing if that is undefined or it is not arithmetic.
/// `wraps` says whether signed overflow is defined.
std::optional<Integer> evaluate(Kind kind, Width result, Integer operand, bool wraps);
std::optional<Integer> evaluate(Kind kind, Width result, Integer left, Integer right, bool wraps);

/// The same for an operation, given a way to find the values of its operands.
std::optional<Integer> fold(Op op, bool wraps, const std::function<std::optional<Integer>(Value)>& value_of);

/// A new `integer_cst` before `op`, at its location.
Value constant_before(Editor& editor, Op op, Type type, Integer value);

}  // namespace optree::passes

// Answers "contains" and "precedes" in constant time, while the tree changes. Each operation has two numbers
// with gaps between them; an insertion that finds no room spreads out the nearest stretch that has enough.
#pragma once

#include <cstdint>

#include "optree/editor.h"

namespace optree {

class Ranks {
 public:
  /// A position: the number that follows it, and the definition that it lies in.
  struct Gap {
    std::uint64_t rank;
    std::uint32_t definition;
  };

  /// Numbers the module if it has no numbers.
  explicit Ranks(detail::Storage& storage) : storage_(storage) {
    if (storage.ranks.empty()) number_all();
  }

  const detail::Rank& operator[](Op op) const { return storage_.ranks[op.id().index]; }
  Gap gap_before(Op op) const { return {(*this)[op].enter, (*this)[op].definition}; }
  Gap gap(Position position) const;
  bool is_visible(Value value, Gap gap) const;
  /// Whether `op` is one of the siblings from `first` to `last`, or lies in one.
  bool is_among(Op op, Op first, Op last) const {
    return (*this)[first].enter <= (*this)[op].enter && (*this)[op].enter < (*this)[last].leave;
  }

  /// Numbers the siblings from `first` to `last`, which have just been linked, and all that they contain.
  void insert(Op first, Op last);

 private:
  void number_all();

  detail::Storage& storage_;
};

}  // namespace optree

#include "model/ranks.h"

#include "optree/declarations.h"

namespace optree {
namespace {

/// One of the two moments at which a walk meets an operation.
struct Visit {
  Op op;
  bool is_leaving;

  bool operator==(const Visit&) const = default;
  bool is_end() const { return !op.parent(); }
  Visit next() const {
    if (!is_leaving) return op.first_child() ? Visit{op.first_child(), false} : Visit{op, true};
    return op.next() ? Visit{op.next(), false} : Visit{op.parent(), true};
  }
  Visit previous() const {
    if (is_leaving) return op.first_child() ? Visit{op.last_child(), true} : Visit{op, false};
    return op.previous() ? Visit{op.previous(), true} : Visit{op.parent(), false};
  }
};

std::uint64_t& rank_of(detail::Storage& storage, Visit visit) {
  detail::Rank& rank = storage.ranks[visit.op.id().index];
  return visit.is_leaving ? rank.leave : rank.enter;
}

std::uint32_t definition_inside(const detail::Storage& storage, Op parent) {
  return is_definition(parent) ? parent.id().index : storage.ranks[parent.id().index].definition;
}

/// Gives even steps to the visits between two others, of which there are at most `count`.
void spread(detail::Storage& storage, Visit low, Visit high, std::uint64_t count) {
  std::uint64_t rank = rank_of(storage, low);
  const std::uint64_t step = (rank_of(storage, high) - rank) / (count + 1);
  for (Visit at = low.next(); at != high; at = at.next()) {
    rank_of(storage, at) = rank += step;
    if (!at.is_leaving)
      storage.ranks[at.op.id().index].definition = definition_inside(storage, at.op.parent());
  }
}

}  // namespace

void Ranks::number_all() {
  // The slack spares the first insertion a copy of the whole table.
  storage_.ranks.reserve(2 * std::size_t{storage_.nodes.size()});
  storage_.ranks.resize(storage_.nodes.size());
  storage_.ranks[0].leave = UINT64_MAX;
  const Op root(&storage_, {0});
  spread(storage_, {root, false}, {root, true}, 2 * std::uint64_t{storage_.nodes.size()});
}

Ranks::Gap Ranks::gap(Position position) const {
  if (position.next) return gap_before(position.next);
  return {(*this)[position.parent].leave, definition_inside(storage_, position.parent)};
}

bool Ranks::is_visible(Value value, Gap gap) const {
  const detail::Rank& owner = (*this)[value.owner()];
  if (value.is_register()) return owner.enter < gap.rank && gap.rank <= owner.leave;
  return owner.leave < gap.rank && gap.rank <= (*this)[value.owner().parent()].leave &&
         owner.definition == gap.definition;
}

// Demanding the square of the count (after Dietz and Sleator) keeps the mean cost logarithmic.
void Ranks::insert(Op first, Op last) {
  storage_.ranks.resize(storage_.nodes.size());
  Visit low = Visit{first, false}.previous();
  Visit high = Visit{last, true}.next();
  std::uint64_t count = 0;
  for (Visit at = low.next(); at != high; at = at.next()) ++count;
  while ((rank_of(storage_, high) - rank_of(storage_, low)) / (count + 1) <= count &&
         !(low.is_end() && high.is_end())) {
    if (!low.is_end()) low = low.previous(), ++count;
    if (!high.is_end()) high = high.next(), ++count;
  }
  spread(storage_, low, high, count);
}

}  // namespace optree

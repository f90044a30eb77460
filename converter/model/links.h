// The doubly linked lists of detail/storage.h: siblings, registers and uses.
#pragma once

#include <cstdint>

#include "optree/detail/storage.h"

namespace optree::detail {

/// Inserts `item` before `next`, or at the end if that is none.
template <typename Links>
void link(Links& links, std::uint32_t& first, std::uint32_t item, std::uint32_t next = none) {
  auto& inserted = links[item];
  inserted.next = next;
  if (first == none) {
    first = inserted.previous = item;
    return;
  }
  auto& following = links[next == none ? first : next];
  inserted.previous = following.previous;
  following.previous = item;
  (next == first ? first : links[inserted.previous].next) = item;
}

template <typename Links>
void unlink(Links& links, std::uint32_t& first, std::uint32_t item) {
  const auto& removed = links[item];
  links[removed.next == none ? first : removed.next].previous = removed.previous;
  (item == first ? first : links[removed.previous].next) = removed.next;
}

}  // namespace optree::detail

// Containers behind a module. Not part of the public interface.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

namespace optree::detail {

/// A vector that never moves its elements, so growing neither copies nor doubles the peak memory.
template <typename T>
class StableVector {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  T& operator[](std::uint32_t index) { return chunks_[index >> shift].get()[index & mask]; }
  const T& operator[](std::uint32_t index) const { return chunks_[index >> shift].get()[index & mask]; }
  std::uint32_t size() const { return size_; }

  T& push_back(const T& element) {
    if ((size_ & mask) == 0) chunks_.emplace_back(static_cast<T*>(::operator new(sizeof(T) << shift)));
    return *new (&(*this)[size_++]) T(element);
  }

 private:
  static constexpr unsigned shift = 10;
  static constexpr std::uint32_t mask = (1U << shift) - 1;
  struct Release {
    void operator()(T* chunk) const { ::operator delete(chunk); }
  };

  std::vector<std::unique_ptr<T, Release>> chunks_;
  std::uint32_t size_ = 0;
};

/// Keeps copies of spans at fixed addresses.
template <typename T>
class Arena {
 public:
  std::span<const T> copy(std::span<const T> source) {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < source.size()) {
      blocks_.emplace_back().reserve(std::max(source.size(), block_bytes / sizeof(T)));
    }
    std::vector<T>& block = blocks_.back();
    block.insert(block.end(), source.begin(), source.end());
    return std::span<const T>(block).last(source.size());
  }

 private:
  static constexpr std::size_t block_bytes = 1 << 16;
  std::vector<std::vector<T>> blocks_;
};

/// Finds the index of an equal entry by its hash. The entries themselves live elsewhere.
class InternIndex {
 public:
  /// Returns the index for which `equal` holds, or records and returns `fresh`.
  template <typename Equal>
  std::uint32_t find_or_add(std::uint32_t hash, std::uint32_t fresh, Equal equal) {
    if (4 * used_ >= 3 * slots_.size()) grow();
    Slot& slot = slots_[probe(hash, equal)];
    if (slot.index == empty) {
      slot = {hash, fresh};
      ++used_;
    }
    return slot.index;
  }

  /// Returns the index for which `equal` holds, or UINT32_MAX.
  template <typename Equal>
  std::uint32_t find(std::uint32_t hash, Equal equal) const {
    return slots_.empty() ? empty : slots_[probe(hash, equal)].index;
  }

 private:
  static constexpr std::uint32_t empty = UINT32_MAX;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t index = empty;
  };

  template <typename Equal>
  std::size_t probe(std::uint32_t hash, Equal equal) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].index != empty && (slots_[at].hash != hash || !equal(slots_[at].index))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  void grow() {
    std::vector<Slot> old(std::max<std::size_t>(256, 2 * slots_.size()));
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.index != empty) slots_[probe(slot.hash, [](std::uint32_t) { return false; })] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace optree::detail

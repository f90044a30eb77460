// The two shapes of range that handles return. Not part of the public interface.
#pragma once

#include <cstddef>
#include <iterator>

namespace optree::detail {

// These throw Error.
[[noreturn, gnu::cold]] void refuse_null(const char* what);
[[noreturn, gnu::cold]] void refuse_index(std::size_t index, std::size_t size);

/// The handles from a first one on, each found from the one before, until a null one.
template <typename Handle, typename Step>
class Chain {
 public:
  struct iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = Handle;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Handle;

    Handle at;
    Step step;

    Handle operator*() const { return at; }
    iterator& operator++() { return at = step(at), *this; }
    iterator operator++(int) {
      iterator before = *this;
      return ++*this, before;
    }
    bool operator==(const iterator& other) const { return at == other.at; }
  };

  explicit Chain(Handle first, Step step = {}) : first_(first), step_(step) {}
  iterator begin() const { return {first_, step_}; }
  iterator end() const { return {Handle(), step_}; }
  bool empty() const { return !first_; }
  /// The first handle, or a null one.
  Handle front() const { return first_; }
  /// Takes time in proportion to the answer.
  std::size_t count() const { return std::distance(begin(), end()); }

 private:
  Handle first_;
  Step step_;
};

struct Next {
  template <typename Handle>
  Handle operator()(Handle handle) const {
    return handle.next();
  }
};

/// The handles that `At` gives for a run of indexes.
template <typename At>
class Sequence {
 public:
  struct iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = decltype(At()(0));
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = value_type;

    At at;
    std::size_t index = 0;

    value_type operator*() const { return at(index); }
    iterator& operator++() { return ++index, *this; }
    iterator operator++(int) { return {at, index++}; }
    bool operator==(const iterator& other) const { return index == other.index; }
  };

  Sequence(At at, std::size_t size, std::size_t first = 0) : at_(at), first_(first), end_(size) {}
  iterator begin() const { return {at_, first_}; }
  iterator end() const { return {at_, end_}; }
  std::size_t size() const { return end_ - first_; }
  bool empty() const { return end_ == first_; }
  auto operator[](std::size_t index) const {
    if (index >= size()) refuse_index(index, size());
    return at_(first_ + index);
  }
  /// The same without the first `count` elements.
  Sequence drop(std::size_t count) const { return {at_, end_, count < size() ? first_ + count : end_}; }

 private:
  At at_;
  std::size_t first_;
  std::size_t end_;
};

/// What all handles share: two words, cheap to copy, valid while their module lives, and false when null.
template <typename IdType>
class Handle {
 public:
  Handle() = default;
  Handle(const struct Storage* storage, IdType id) : storage_(storage), id_(id) {}

  IdType id() const { return id_; }
  explicit operator bool() const { return static_cast<bool>(id_); }
  bool belongs_to(const struct Storage* storage) const { return storage_ == storage; }
  /// Compares ids, so both sides must be of one module.
  bool operator==(const Handle& other) const { return id_ == other.id_; }

 protected:
  const struct Storage* storage_ = nullptr;
  IdType id_;
};

}  // namespace optree::detail

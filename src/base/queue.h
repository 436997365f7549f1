#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace rwd {

/// Grows at the back and shrinks at either end. Unlike std::deque it keeps its memory, so it
/// allocates only when it is fuller than ever before.
template <class T>
class Queue {
 public:
  void push(std::span<const T> items) {
    if (size_ + items.size() > slots_.size()) grow(size_ + items.size());
    const auto [first, second] = stretch(size_, items.size());
    std::copy_n(items.data(), first.size(), first.data());
    std::copy_n(items.data() + first.size(), second.size(), second.data());
    size_ += items.size();
  }

  /// Moves the last `count` items to `items`, which they replace.
  void pop(std::size_t count, std::vector<T>& items) {
    size_ -= count;
    const auto [first, second] = stretch(size_, count);
    items.clear();
    items.insert(items.end(), first.begin(), first.end());
    items.insert(items.end(), second.begin(), second.end());
  }

  /// The same, for as many as `items` has room for.
  void pop(std::span<T> items) {
    size_ -= items.size();
    const auto [first, second] = stretch(size_, items.size());
    std::copy_n(second.data(), second.size(),
                std::copy_n(first.data(), first.size(), items.data()));
  }

  T pop() { return stretch(--size_, 1).first.front(); }
  [[nodiscard]] const T& front() const { return slots_[start_]; }

  void drop_front(std::size_t count) {
    start_ = wrapped(start_ + count);
    size_ -= count;
  }

 private:
  [[nodiscard]] std::size_t wrapped(std::size_t slot) const {
    return slot < slots_.size() ? slot : slot - slots_.size();
  }

  /// The slots of `count` items from the `index`th on: up to the end of the memory, and the rest.
  std::pair<std::span<T>, std::span<T>> stretch(std::size_t index, std::size_t count) {
    const std::span<T> from = std::span(slots_).subspan(wrapped(start_ + index));
    const std::size_t fitting = std::min(count, from.size());
    return {from.first(fitting), std::span(slots_).first(count - fitting)};
  }

  void grow(std::size_t needed) {
    std::rotate(slots_.begin(), slots_.begin() + start_, slots_.end());
    start_ = 0;
    // Left to itself, a vector would double.
    slots_.reserve(needed + needed / 2);
    slots_.resize(needed + needed / 2);
  }

  std::vector<T> slots_;
  std::size_t start_ = 0;
  std::size_t size_ = 0;
};

}  // namespace rwd

#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

/// Keyframes in memory, by tick. One that is forgotten keeps its memory for the next, so a store
/// that has reached its size allocates nothing. `Frame` is anything with a `tick`.
template <class Frame = Keyframe>
class KeyframeStore {
 public:
  KeyframeStore() = default;
  KeyframeStore(const KeyframeStore& other) : count_(other.count_) {
    for (std::size_t i = 0; i < count_; ++i) frames_.push_back(std::make_unique<Frame>(other[i]));
  }
  KeyframeStore(KeyframeStore&&) noexcept = default;
  KeyframeStore& operator=(KeyframeStore&&) noexcept = default;

  /// A frame to fill. It is not in the store until `commit`.
  [[nodiscard]] Frame& stage() {
    if (count_ == frames_.size()) frames_.push_back(std::make_unique<Frame>());
    return *frames_[count_];
  }

  /// Adds the staged frame, in place of any other of its tick.
  void commit() noexcept {
    const auto staged = frames_.begin() + count_;
    const auto place = after((*staged)->tick);
    if (place != frames_.begin() && (*std::prev(place))->tick == (*staged)->tick) {
      std::iter_swap(std::prev(place), staged);
    } else {
      std::rotate(place, staged, std::next(staged));
      ++count_;
    }
  }

  /// Makes room for `count` frames, each with the memory of a copy of `like`.
  void reserve(std::size_t count, const Frame& like) {
    while (frames_.size() < count) frames_.push_back(std::make_unique<Frame>(like));
  }

  /// The latest frame at or before `tick`, or null.
  [[nodiscard]] Frame* at_or_before(Tick tick) {
    return const_cast<Frame*>(std::as_const(*this).at_or_before(tick));
  }
  [[nodiscard]] const Frame* at_or_before(Tick tick) const {
    const std::size_t count = count_up_to(tick);
    return count == 0 ? nullptr : frames_[count - 1].get();
  }

  void forget_after(Tick tick) noexcept {
    // The staged frame stays next in line.
    const auto first = after(tick);
    if (count_ < frames_.size()) std::iter_swap(first, frames_.begin() + count_);
    count_ = first - frames_.begin();
  }

  /// Forgets those that no tick from `tick` on needs: all before the latest at or before it.
  void forget_before(Tick tick) noexcept {
    const auto next = after(tick);
    if (next == frames_.begin()) return;
    count_ -= std::prev(next) - frames_.begin();
    std::rotate(frames_.begin(), std::prev(next), frames_.end());
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] const Frame& operator[](std::size_t index) const { return *frames_[index]; }

 private:
  [[nodiscard]] std::size_t count_up_to(Tick tick) const {
    return std::upper_bound(frames_.begin(), frames_.begin() + count_, tick,
                            [](Tick value, const auto& frame) { return value < frame->tick; }) -
           frames_.begin();
  }

  auto after(Tick tick) { return frames_.begin() + count_up_to(tick); }

  std::vector<std::unique_ptr<Frame>> frames_;  // The first `count_` by tick, then the spares.
  std::size_t count_ = 0;
};

}  // namespace rwd

#pragma once

#include "base/delta_log.h"

namespace rwd {

/// The versions of a value, as the deltas that lead from the one that it is at to the others. A
/// version is known by its position. The value itself is the caller's, and `apply(delta)` changes
/// it.
template <class Delta>
class DeltaTrail {
 public:
  [[nodiscard]] std::uint64_t position() const { return past_.end(); }

  /// The value has become a new version, and this would take it back.
  void add(const Delta& undo) { past_.push(undo); }

  void go_to(std::uint64_t target, auto apply) {
    while (position() > target) move(past_, &future_, apply);
    while (position() < target) move(future_, &past_, apply);
  }

  /// There is no way forward again.
  void go_back_for_good(std::uint64_t target, auto apply) {
    while (position() > target) move(past_, nullptr, apply);
  }

  /// Uses up the next versions that `go_to` has left ahead, on a copy of the value.
  void spend_future(std::uint64_t count, auto apply) {
    for (; count > 0; --count) move(future_, nullptr, apply);
  }

  void forget_future() { future_.drop_up_to(future_.end()); }
  void forget_before(std::uint64_t oldest) { past_.drop_up_to(oldest); }

 private:
  void move(DeltaLog<Delta>& from, DeltaLog<Delta>* to, auto& apply) {
    from.pop(moving_);
    apply(moving_);
    if (to != nullptr) to->push(moving_);
  }

  DeltaLog<Delta> past_;
  DeltaLog<Delta> future_;
  Delta moving_;  // Kept for its memory.
};

}  // namespace rwd

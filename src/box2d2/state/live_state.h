#pragma once

#include "box2d2/state/digest.h"
#include "box2d2/state/state_hash.h"

namespace rwd {

/// A state that changes only by deltas, so that what is derived from it can follow at their cost.
class LiveState {
 public:
  /// `delta` becomes its opposite.
  Unmoved apply(StateDelta& delta);

  [[nodiscard]] const State& get() const { return state_; }
  [[nodiscard]] std::uint64_t hash() { return hash_.of(state_, places()); }
  [[nodiscard]] std::span<const FixturePlace> places() { return places_.in(state_); }
  [[nodiscard]] std::span<const Pose> poses();

  /// The digest that the state would have with its ids in list order (renumber.h).
  [[nodiscard]] std::uint64_t digest_by_age();

  [[nodiscard]] std::uint64_t checksum(Bytes blob) { return checksum_of(hash(), blob); }

 private:
  State state_;
  FixturePlaces places_;
  StateHash hash_;
  std::vector<Pose> poses_;       // Of the first bodies.
  std::vector<Pose> renumbered_;  // Kept for its memory.
};

}  // namespace rwd

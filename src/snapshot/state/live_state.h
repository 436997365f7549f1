#pragma once

#include "snapshot/state/digest.h"
#include "snapshot/state/state_hash.h"

namespace rwd {

/// A state that changes only by deltas, so that its hash and its poses can follow at their cost.
class LiveState {
 public:
  /// `delta` becomes its opposite.
  void apply(StateDelta& delta);

  [[nodiscard]] const State& get() const { return state_; }
  [[nodiscard]] std::uint64_t hash() { return hash_.of(state_); }
  [[nodiscard]] std::span<const Pose> poses();

  /// The digest that the state would have with its ids in list order (renumber.h).
  [[nodiscard]] std::uint64_t peer_digest();

  [[nodiscard]] std::uint64_t checksum(Bytes blob) { return checksum_of(hash(), blob); }

 private:
  State state_;
  StateHash hash_;
  std::vector<Pose> poses_;
  bool has_poses_ = false;
  std::vector<Pose> renumbered_;  // Kept for its memory.
};

}  // namespace rwd

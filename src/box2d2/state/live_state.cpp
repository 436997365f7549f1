#include "box2d2/state/live_state.h"

#include "box2d2/state/tables.h"

namespace rwd {

Unmoved LiveState::apply(StateDelta& delta) {
  apply_delta(delta, state_);
  const Unmoved unmoved = places_.note(state_, delta);
  hash_.note(delta, unmoved);
  const TableDelta<BodyRow>& bodies = delta.of<BodyRow>();
  poses_.resize(delta.of<ParkedRow>().is_empty() ? std::min(poses_.size(), bodies.first_splice())
                                                 : 0);
  bodies.for_each_replaced([&](std::size_t row, const BodyRow& /*old*/) {
    if (row < poses_.size()) poses_[row] = pose_of(state_.bodies[row], poses_[row].frozen);
  });
  return unmoved;
}

std::span<const Pose> LiveState::poses() {
  complete_poses(state_, poses_);
  return poses_;
}

std::uint64_t LiveState::digest_by_age() {
  if (poses().empty() || poses_.back().id + 1 == poses_.size()) return digest_of(poses_);
  copy_with_room(poses_, renumbered_);
  return rwd::digest_by_age(renumbered_);
}

}  // namespace rwd

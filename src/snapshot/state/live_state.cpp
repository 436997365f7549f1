#include "snapshot/state/live_state.h"

#include "snapshot/state/tables.h"

namespace rwd {

void LiveState::apply(StateDelta& delta) {
  apply_delta(delta, state_);
  hash_.note(state_, delta);
  const TableDelta<BodyRow>& bodies = delta.of<BodyRow>();
  has_poses_ = has_poses_ && !bodies.has_splices() && delta.of<ParkedRow>().is_empty();
  if (!has_poses_) return;
  bodies.for_each_replaced([&](std::size_t row, const BodyRow& /*old*/) {
    poses_[row] = pose_of(state_.bodies[row], poses_[row].frozen);
  });
}

std::span<const Pose> LiveState::poses() {
  if (!std::exchange(has_poses_, true)) read_poses(state_, poses_);
  return poses_;
}

std::uint64_t LiveState::peer_digest() {
  if (poses().empty() || poses_.back().id + 1 == poses_.size()) return digest_of(poses_);
  copy_with_room(poses_, renumbered_);
  return peer_digest_of(renumbered_);
}

}  // namespace rwd

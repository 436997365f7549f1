#include "run/digest.h"

#include <cmath>

#include "base/fail.h"
#include "base/id.h"

namespace rwd {

bool is_finite(const Pose& pose) {
  // Finite floats cannot overflow a sum of doubles, and the rotation follows from the angle.
  return std::isfinite(double{pose.position.x} + pose.position.y + pose.angle +
                       pose.linear_velocity.x + pose.linear_velocity.y + pose.angular_velocity);
}

std::uint64_t digest_of(std::span<const Pose> poses) { return hash(std::as_bytes(poses)); }

std::uint64_t digest_by_age(std::span<Pose> poses) {
  for (Id id = 0; Pose & pose : poses) pose.id = id++;
  return digest_of(poses);
}

std::uint64_t checksum_of(std::uint64_t state_hash, Bytes blob) {
  return extend_chain(state_hash, hash(blob));
}

Result<> check_finite(std::span<const Pose> poses, Tick tick) {
  // NaN spreads to static bodies too, so one that moves is the better one to name.
  const Pose* culprit = nullptr;
  for (const Pose& pose : poses) {
    if (!is_finite(pose) && (culprit == nullptr || (pose.awake && !culprit->awake)))
      culprit = &pose;
  }
  if (culprit == nullptr) return {};
  return with_facts(fail(Reason::NonFinite,
                         "tick {}: body {} has an infinite or NaN position or velocity. Look for "
                         "extreme forces, mass ratios or joint stiffness near it.",
                         tick, culprit->id),
                    {{"tick", tick}, {"body", culprit->id}});
}

}  // namespace rwd

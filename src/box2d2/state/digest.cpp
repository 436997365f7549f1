#include "box2d2/state/digest.h"

#include "base/hash.h"
#include "base/id.h"
#include "box2d2/state/tables.h"

namespace rwd {

std::uint64_t digest_of(const State& state) { return digest_of(poses_of(state)); }

std::vector<Pose> poses_of(const State& state) {
  std::vector<Pose> poses;
  complete_poses(state, poses);
  return poses;
}

Census census_of(const State& state) {
  return {static_cast<std::uint32_t>(state.bodies.size()),
          static_cast<std::uint32_t>(state.joints.size())};
}

Pose pose_of(const BodyRow& body, bool frozen) {
  return {body.id,
          body.position,
          body.rotation,
          body.angle,
          body.linear_velocity,
          body.angular_velocity,
          body.awake,
          frozen};
}

void complete_poses(const State& state, std::vector<Pose>& poses) {
  make_room(poses, state.bodies.size());
  for (const BodyRow& body : std::span(state.bodies).subspan(poses.size()))
    poses.push_back(pose_of(body, find_id(state.parked, body.id) != nullptr));
}

std::uint64_t chained_hash_of(const State& state) {
  // Recordings store this hash, so the list stays as it is if State gains a table.
  const auto chain_of = [](const auto&... tables) {
    std::uint64_t chain = 0;
    ((chain = extend_chain(chain, hash(std::as_bytes(rows_of(tables))))), ...);
    return chain;
  };
  return chain_of(state.settings, state.world, state.bodies, state.parked, state.fixtures,
                  state.vertices, state.joints, state.contacts, state.proxies, state.nodes,
                  state.moves);
}

}  // namespace rwd

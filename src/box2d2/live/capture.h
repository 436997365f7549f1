#pragma once

#include "box2d2/live/object_ids.h"
#include "rwd/result.h"

class b2World;

namespace rwd {

/// Writes all of Box2D's part of `state`, reusing its memory. `ids` must list the whole world.
/// Fails only on a gear that Box2D itself would solve from freed or stale memory.
Result<> capture_state(const b2World& world, const ObjectIds& ids, State& state);

/// The two parts of that which can fail. `row` must start out zero.
Result<> capture_joint(const ObjectIds& ids, Id id, b2Joint& joint, JointRow& row);
Result<> check_gears(const State& state);

}  // namespace rwd

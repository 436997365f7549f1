#pragma once

#include "snapshot/box2d/object_ids.h"

class b2World;

namespace rwd {

/// The first half of a restore: destroys and creates until the world has exactly the state's
/// bodies, fixtures and joints, each of the right kind. Their values, the order of Box2D's lists
/// and the broad phase are left in no useful condition.
void reconcile(b2World& world, ObjectIds& ids, const State& state);

/// For a world with the state's joints: whether each is also on the same joints, if it is a gear.
[[nodiscard]] bool has_same_gears(const ObjectIds& ids, const State& state);

}  // namespace rwd

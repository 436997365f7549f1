#pragma once

#include "box2d2/live/object_ids.h"
#include "box2d2/state/fixture_places.h"

class b2World;

namespace rwd {

/// The first half of a restore: destroys and creates until the world has exactly the state's
/// bodies, fixtures and joints, each of the right kind. Their values, the order of Box2D's lists
/// and the broad phase are left in no useful condition. It has the `old` ones already.
void reconcile(b2World& world, ObjectIds& ids, const State& state, Unmoved old);

/// Whether `reconcile` keeps an object that has this row's id. `ids` must have the bodies.
[[nodiscard]] bool can_become(b2Body& body, const BodyRow& row, const ObjectIds& ids);
[[nodiscard]] bool can_become(b2Fixture& fixture, const FixtureRow& row, const ObjectIds& ids);
[[nodiscard]] bool can_become(b2Joint& joint, const JointRow& row, const ObjectIds& ids);

}  // namespace rwd

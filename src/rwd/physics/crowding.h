#pragma once

#include "rwd/core/result.h"
#include "rwd/physics/roster.h"

class b2World;

namespace rwd {

/// Fails with `limit` if too many of the fixtures that were made or moved since the last step lie
/// on top of others. Box2D takes quadratic memory and cubic time over such a heap, within one step.
Result<> check_crowding(const b2World& world, const Roster& roster);

}  // namespace rwd

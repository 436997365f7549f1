#pragma once

#include "box2d2/live/object_ids.h"
#include "rwd/result.h"

class b2World;

namespace rwd {

/// Fails with `limit` if the world has too many contacts, or its next step would begin by making
/// too many. Box2D takes quadratic memory and cubic time over a heap of fixtures.
/// Not for a game's recording: what the game could step has to replay.
Result<> check_contact_limit(const b2World& world, const ObjectIds& ids);

}  // namespace rwd

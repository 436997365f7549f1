#pragma once

#include "rwd/core/result.h"
#include "rwd/physics/roster.h"

class b2World;

namespace rwd {

/// Fails with `limit` if the world has too many contacts, or its next step would begin by making
/// too many. Box2D takes quadratic memory and cubic time over a heap of fixtures.
/// A game's own filter may rule out `filtered_pairs` that Box2D's would not.
Result<> check_crowding(const b2World& world, const Roster& roster, std::size_t filtered_pairs = 0);

}  // namespace rwd

#pragma once

#include "rwd/core/result.h"

class b2World;

namespace rwd {

/// Fails with `usage` inside a step of this world.
Result<> check_between_steps(const b2World& world);

}  // namespace rwd

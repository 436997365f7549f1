#pragma once

#include "rwd/core/result.h"

class b2World;

namespace rwd {

/// Fails with `usage` inside a step of this world, and with the error of `check_linked_box2d`.
Result<> check_between_steps(const b2World& world);

}  // namespace rwd

#pragma once

#include "box2d3/state/image.h"

namespace rwd::box2d3 {

/// Checks every count, index and list of a state from outside. One that passes can be restored and
/// stepped without Box2D leaving its arrays. Fails with `limit`, or with `damaged` and, for a
/// number that is not finite, its `field`.
[[nodiscard]] Result<Image> validated(const State& state);

}  // namespace rwd::box2d3

#pragma once

#include "run/frame.h"

#include "box2d3/state/seen.h"

namespace rwd::box2d3 {

/// `seen` must be valid.
[[nodiscard]] Figures figures_of(const Seen& seen);

}  // namespace rwd::box2d3

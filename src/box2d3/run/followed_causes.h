#pragma once

#include "run/compare/divergence.h"
#include "run/world_run.h"

namespace rwd::box2d3 {

/// Finds causes in what two files hold. If both are snapshots, `hidden` is the first difference of
/// their whole states.
[[nodiscard]] std::unique_ptr<CauseSearch> followed_causes(WorldRun& a, WorldRun& b,
                                                           const BodyFilter& filter,
                                                           std::optional<Difference> hidden);

}  // namespace rwd::box2d3

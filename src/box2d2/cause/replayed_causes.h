#pragma once

#include <memory>

#include "run/compare/body_filter.h"
#include "run/compare/divergence.h"
#include "run/world_run.h"

namespace rwd {

/// For two runs of Box2D 2. All three must outlive the search.
[[nodiscard]] std::unique_ptr<CauseSearch> replayed_causes(WorldRun& a, WorldRun& b,
                                                           const BodyFilter& filter);

}  // namespace rwd

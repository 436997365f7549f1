#pragma once

#include <memory>

#include "file/recording.h"
#include "run/world_run.h"

#include "box2d3/state/image.h"

namespace rwd::box2d3 {

/// A recording of Box2D 3, as the tools see it. One that is made of a snapshot has its `whole`
/// state.
[[nodiscard]] std::unique_ptr<WorldRun> followed_run(Recording recording,
                                                     std::optional<Image> whole = {});

}  // namespace rwd::box2d3

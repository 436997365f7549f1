#pragma once

#include <memory>

#include "file/recording.h"
#include "run/world_run.h"

namespace rwd {

/// A recording of Box2D 2, as the tools see it.
[[nodiscard]] std::unique_ptr<WorldRun> recorded_run(Recording recording, bool is_snapshot = false);

}  // namespace rwd

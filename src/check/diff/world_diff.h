#pragma once

#include "check/diff/diff.h"
#include "run/world_run.h"

namespace rwd {

DiffReport diff_worlds(WorldRun& a, WorldRun& b, const DiffOptions& options);

}  // namespace rwd

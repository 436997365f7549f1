#pragma once

#include <optional>
#include <string>
#include <vector>

#include "box2d2/cause/run_pair.h"
#include "run/compare/divergence.h"

namespace rwd {

/// `tick` is the first whose poses differ, or whose whole states do.
Result<Divergence> find_divergence(RunPair& runs, Tick tick);

}  // namespace rwd

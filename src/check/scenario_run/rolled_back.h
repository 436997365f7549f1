#pragma once

#include "check/scenario_run/scenario_run.h"

namespace rwd {

/// Plays the scenario as a game on the ring that games ship. Before each new tick, it simulates the
/// last `depth` again.
Result<> run_rollback(ScenarioRun& run, Tick depth);

}  // namespace rwd

#pragma once

#include "box2d2/replay/simulation.h"
#include "scenario/scenario.h"

namespace rwd {

/// Fails with `unmet` for the first of the scenario's expectations that does not hold at this tick.
Result<> check_expectations(const Scenario& scenario, const Simulation& simulation);

[[nodiscard]] Scenario without_expectations(Scenario scenario);

}  // namespace rwd

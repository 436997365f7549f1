#pragma once

#include "check/scenario_run/interleaving.h"
#include "check/sweep/sweep.h"

namespace rwd {

struct ScenarioSweepOptions {
  std::vector<Interleaving> interleavings = exact_interleavings();
  RunOptions run{};      ///< All but its interleaving.
  std::string source{};  ///< How the user named the scenario.
  bool strict = true;    ///< Runs must also end in the same hidden state.
};

/// Holds each seed's runs against a `tight` run of that seed. There is one finding for each run.
Report sweep_scenario(const Scenario& scenario, const ScenarioSweepOptions& own,
                      const SweepOptions& options);

}  // namespace rwd

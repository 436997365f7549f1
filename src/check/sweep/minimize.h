#pragma once

#include "check/sweep/trial.h"

namespace rwd {

struct MinimizeOptions {
  /// With neither of these, it is the first interleaving of `all` that fails.
  std::optional<Interleaving> interleaving{};
  std::string test{};  ///< A shell command, with `{}` for the scenario's path.
  RunOptions run{};    ///< All but its interleaving.
  WorkerOptions workers{};
  std::string program = "rewind-cli";
};

/// Shrinks ticks, inputs, joints, bodies and fixtures while the same kind of failure remains, and
/// writes the result as a scenario file. A successful shrink passes.
Report minimize(const Scenario& scenario, const std::string& output,
                const MinimizeOptions& options);

}  // namespace rwd

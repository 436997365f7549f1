#pragma once

#include "check/gate/gate_plan.h"
#include "check/sweep/eval.h"

namespace rwd {

struct GateOptions {
  EvalOptions eval{};
  int jobs = 1;  ///< For a replay.
  /// How the user would name this program, for the command that records a golden again.
  std::string program = "rewind-cli";
  /// Hears what a check that passes has to say, in that check's process.
  std::function<void(const std::string& note)> tell = [](const std::string& /*note*/) {};
  /// Hears each check as it ends. It stops the gate by failing.
  std::function<Result<>(const GateCheck&, const Finding&)> checked =
      [](const GateCheck&, const Finding&) { return Result<>(); };
  Progress progress = no_progress;
};

/// Checks every recording and scenario under a folder, and each scenario against its golden. Each
/// check has its own process, so the caller must have no other threads.
Report gate(const std::string& folder, const GateOptions& options);

/// The counts that end the gate's verdict, for the first `findings.size()` of the checks.
[[nodiscard]] Facts gate_counts(std::span<const GateCheck> checks,
                                std::span<const Finding> findings);

}  // namespace rwd

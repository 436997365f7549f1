#pragma once

#include "check/process/workers.h"
#include "scenario/scenario.h"

namespace rwd {

struct EvalOptions {
  /// How many heap allocations this thread has made. Without it, that check does not apply.
  std::function<std::uint64_t()> allocation_count{};
  WorkerOptions workers{};  ///< One job, since the checks share files and are timed.
};

/// Every check that one scenario allows, and its costs. Timings never decide the verdict.
/// Each check has its own process, so the caller must have no other threads.
Report evaluate(const Scenario& expecting, const EvalOptions& options);

}  // namespace rwd

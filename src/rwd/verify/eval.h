#pragma once

#include "rwd/core/report.h"
#include "rwd/scenario/scenario.h"

namespace rwd {

struct EvalOptions {
  /// How many heap allocations this thread has made. Without it, that check does not apply.
  std::function<std::uint64_t()> allocation_count{};
  Progress progress = no_progress;
};

/// Every check that one scenario allows, and its costs. Timings never decide the verdict.
Report evaluate(const Scenario& scenario, const EvalOptions& options);

}  // namespace rwd

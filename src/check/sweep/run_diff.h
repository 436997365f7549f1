#pragma once

#include "check/diff/diff.h"
#include "check/sweep/world_pairs.h"

namespace rwd {

struct RunDifference {
  Report report;
  std::optional<WorldPair> worlds{};  ///< Those that differ.
};

/// Diffs each world with its partner, up to the first that fails. A pass has one `chain` for all.
RunDifference diff_runs(const RunFiles& a, const RunFiles& b, const DiffOptions& options);

/// For runs of which one has crashed or hung: where they diverged or logged a NaN before that.
std::optional<RunDifference> find_early_divergence(const RunFiles& a, const RunFiles& b,
                                                   DiffOptions options);

}  // namespace rwd

#pragma once

// The checks that make up `eval`. Each adds its figures to `facts`, and fails if it does not hold.

#include "base/id.h"
#include "check/sweep/eval.h"
#include "file/recording.h"

namespace rwd {

struct Evaluation {
  const Scenario& scenario;  ///< Without its expectations.
  const std::vector<Expectation>& expectations;
  const Recording& recording;  ///< Of the scenario.
  const std::string& folder;   ///< For more recordings.
  const EvalOptions& options;
  Progress alive = no_progress;  ///< To be called after each step.
  Facts facts{};
};

enum class Applies : bool { No, Yes };

using Check = Result<Applies> (*)(Evaluation&);

Result<Applies> check_expectations_hold(Evaluation& eval);
Result<Applies> check_run_twice(Evaluation& eval);
Result<Applies> check_scrub_chain(Evaluation& eval);
Result<Applies> check_oracle(Evaluation& eval);
Result<Applies> check_seed_control(Evaluation& eval);
Result<Applies> check_freeze(Evaluation& eval);
Result<Applies> check_canary(Evaluation& eval);

/// Both the player and `diff` must notice that this body differs by one bit. Writes to `path`.
Result<> check_is_caught(const Recording& recording, const Keyframe& planted, Id body,
                         const std::string& path, const Progress& alive = no_progress);

}  // namespace rwd

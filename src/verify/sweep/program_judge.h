#pragma once

#include "verify/sweep/run_files.h"

namespace rwd {

/// One side of a comparison: a run of the program, or a golden.
struct JudgedRun {
  std::string name;  ///< What messages call it.
  RunFiles files;
  std::string printed{};  ///< The file with the program's own output, if it was run.
  std::optional<Error> failure{};
};

/// Fails if either run did, or if they differ. With a `stem`, a failure leaves both runs, what they
/// printed, their diff and a page under names that start with it.
Report judge_runs(const JudgedRun& reference, const JudgedRun& run, DiffOptions options,
                  const std::string& stem);

}  // namespace rwd

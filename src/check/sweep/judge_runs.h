#pragma once

#include "check/diff/diff.h"
#include "check/sweep/run_files.h"
#include "check/view/summary.h"

namespace rwd {

/// One side of a comparison: a run of the program, or a golden.
struct JudgedRun {
  std::string name;  ///< What messages call it.
  RunFiles files;
  std::string printed{};  ///< The file with the program's own output, if it was run.
  std::optional<Error> failure{};
};

/// Where a failure leaves both runs, what they printed, their diff and a page.
struct FailureFiles {
  std::string stem;  ///< How the names of the files start. If it is empty, nothing is kept.
  std::function<Summary(Reason)> summary;
};

/// Fails if either run did, or if they differ.
Report judge_runs(const JudgedRun& reference, const JudgedRun& run, DiffOptions options,
                  const FailureFiles& keep);

}  // namespace rwd

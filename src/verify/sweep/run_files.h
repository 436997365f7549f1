#pragma once

// A program's run as files: one log, one recording, or a recording of each of its worlds.

#include "verify/diff/diff.h"

namespace rwd {

using RunFiles = std::vector<std::string>;

/// The run that is stored as `STEM.log`, or as `STEM.rwd`, `STEM.2.rwd` and so on. Empty if none
/// is.
[[nodiscard]] RunFiles find_run(const std::string& stem);

/// Copies a run to those names, and removes the files of an older one. Returns the copies.
Result<RunFiles> store_run(const RunFiles& run, const std::string& stem);

/// Like every output, the copy gets its name only when it is whole.
Result<> copy_whole(const std::string& from, const std::string& to);

struct RunDifference {
  Report report;
  std::size_t world = 0;  ///< The position of the files that differ.
};

/// Diffs each world with its partner, up to the first that fails. A pass has one `chain` for all.
RunDifference diff_runs(const RunFiles& a, const RunFiles& b, const DiffOptions& options);

}  // namespace rwd

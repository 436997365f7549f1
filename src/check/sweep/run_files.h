#pragma once

// A program's run as files: one log, one recording, or a recording of each of its worlds.

#include <string>
#include <vector>

#include "check/present/report.h"

namespace rwd {

using RunFiles = std::vector<std::string>;

/// The run that is stored as `STEM.log`, or as `STEM.rwd`, `STEM.2.rwd` and so on. Empty if none
/// is.
[[nodiscard]] RunFiles find_run(const std::string& stem);

/// Copies a run to those names, and removes the files of an older one. Returns the copies.
Result<RunFiles> store_run(const RunFiles& run, const std::string& stem);

/// Like every output, the copy gets its name only when it is whole.
Result<> copy_whole(const std::string& from, const std::string& to);

/// Removes the files that an earlier failure has left under this stem.
Result<> remove_failure_files(const std::string& stem);

}  // namespace rwd

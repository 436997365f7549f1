#pragma once

// Files that hold what `Snapshot::to_bytes` gave.

#include "check/present/report.h"
#include "file/recording.h"

namespace rwd {

/// As a ring's recording that has only tick 0.
Result<Recording> open_snapshot(const std::string& path);

Report snapshot_info(const std::string& path);

}  // namespace rwd

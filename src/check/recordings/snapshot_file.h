#pragma once

// Files that hold what `Snapshot::to_bytes` gave.

#include "check/present/report.h"
#include "run/world_run.h"

namespace rwd {

/// As a ring's recording that has only tick 0.
Result<std::unique_ptr<WorldRun>> open_snapshot(const std::string& path);

Report snapshot_info(const std::string& path);

}  // namespace rwd

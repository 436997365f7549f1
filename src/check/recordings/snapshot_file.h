#pragma once

// Files that hold what `Snapshot::to_bytes` gave.

#include "file/recording.h"
#include "check/present/report.h"

namespace rwd {

/// As `Recording::open_checked`. A snapshot becomes a ring's recording that has only tick 0.
Result<Recording> open_recording_or_snapshot(const std::string& path, Use use = Use::Play);

Report snapshot_info(const std::string& path);

}  // namespace rwd

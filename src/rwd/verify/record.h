#pragma once

#include "rwd/core/report.h"
#include "rwd/recording/writer.h"
#include "rwd/scenario/scenario.h"

namespace rwd {

struct RecordOptions {
  Tick keyframe_interval = default_keyframe_interval;
  Progress progress = no_progress;
};

/// Runs the scenario into a file. A run that stops early is kept as `PATH.partial`.
Report record(const Scenario& scenario, const std::string& path, const RecordOptions& options = {});

}  // namespace rwd

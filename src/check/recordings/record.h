#pragma once

#include "check/present/report.h"
#include "check/scenario_run/interleaving.h"

namespace rwd {

struct RecordOptions {
  Tick keyframe_interval = default_keyframe_interval;
  std::vector<Tick> extra_keyframes{};
  RunOptions run{};
  Progress progress = no_progress;
  Lifetime lifetime = Lifetime::Lasting;
};

/// Runs the scenario into a file. A run that stops early is kept as `PATH.partial`. One that misses
/// an expectation is whole, and fails with `unmet`.
Report record(const Scenario& scenario, const std::string& path, const RecordOptions& options = {});

}  // namespace rwd

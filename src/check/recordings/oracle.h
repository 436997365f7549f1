#pragma once

#include <vector>

#include "box2d2/replay/simulation.h"
#include "check/present/report.h"
#include "file/recording.h"

namespace rwd {

struct OracleOptions {
  /// With neither of these, a spread is picked that includes the ticks with the most contacts.
  std::vector<Tick> at{};
  std::optional<Tick> every{};
  Tick follow = 60;
  RestoreMode restore = RestoreMode::Exact;
  Progress progress = no_progress;
};

/// Restores each tick the fast way and compares its whole state with a world that was stepped there
/// from the start, then again `follow` ticks later.
Report oracle(const Recording& recording, const OracleOptions& options = {});

}  // namespace rwd

#pragma once

#include <optional>
#include <string>

#include "check/present/report.h"

namespace rwd {

struct ReplayOptions {
  /// Without it, the whole file is verified: the Scene must give the first keyframe, and every
  /// stretch must end exactly on the next.
  std::optional<Tick> to_tick{};
  bool from_start = false;  ///< Restore no keyframe.
  std::string dump_path{};  ///< Where to write the tick reached as JSON.
  int jobs = 1;             ///< More than one forks, so the caller must have no other threads.
  Progress progress = no_progress;
};

Report replay(const std::string& path, const ReplayOptions& options = {});

}  // namespace rwd

#pragma once

#include <optional>
#include <string>

#include "check/present/report.h"

namespace rwd {

struct ForkOptions {
  Tick at = 0;
  std::string inputs_path{};
  std::optional<Tick> last_tick{};  ///< The parent's, if none is given.
  Progress progress = no_progress;
};

/// Writes a recording that equals its parent up to a tick, and follows other inputs from there. The
/// shared past is copied, not simulated.
Report fork_recording(const std::string& parent_path, const std::string& path,
                      const ForkOptions& options);

}  // namespace rwd

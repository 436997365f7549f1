#pragma once

#include <optional>
#include <string>

#include "base/limits.h"
#include "check/diff/diff.h"
#include "check/view/summary.h"

namespace rwd {

struct ViewOptions {
  std::string against{};  ///< Another recording, drawn as a ghost. Or either side is a log.
  std::optional<Tick> from{};
  std::optional<Tick> to{};
  /// In place of a range: up to this many ticks on each side of the failure or the end, as fit.
  std::optional<Tick> around{};
  DiffOptions diff{};
  Summary summary{};
  std::size_t most_bytes = limits::view_bytes;
  Progress progress = no_progress;
};

/// Writes a recording, or how two runs differ, as one HTML file. It passes when that is done,
/// whether or not the runs differ.
Report write_view(const std::string& path, const std::string& output,
                  const ViewOptions& options = {});

}  // namespace rwd

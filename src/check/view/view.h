#pragma once

#include <optional>
#include <string>

#include "base/limits.h"
#include "check/diff/diff.h"
#include "check/view/summary.h"

namespace rwd {

struct ViewOptions {
  std::string against{};  ///< Another run, drawn as a ghost.
  std::optional<Tick> from{};
  std::optional<Tick> to{};
  /// In place of a range: up to this many ticks on each side of the failure or the end, as fit.
  std::optional<Tick> around{};
  DiffOptions diff{};
  Summary summary{};
  std::size_t most_bytes = limits::view_bytes;
  Progress progress = no_progress;
};

/// Writes a run, or how two runs differ, as one HTML file. It passes when that is done,
/// whether or not the runs differ.
Report write_view(const std::string& path, const std::string& output,
                  const ViewOptions& options = {});

/// The page of a failure that has left no run to show.
Result<> write_summary_view(const std::string& output, const Summary& summary);

}  // namespace rwd

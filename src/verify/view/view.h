#pragma once

#include <optional>
#include <string>

#include "snapshot/base/limits.h"
#include "verify/present/report.h"

namespace rwd {

struct ViewOptions {
  std::string against{};  ///< Another recording, drawn as a ghost.
  std::optional<Tick> from{};
  std::optional<Tick> to{};
  /// In place of a range: up to this many ticks on each side of `centre`, as fit.
  std::optional<Tick> around{};
  std::optional<Tick> centre{};  ///< By default the divergence, or else the end.
  std::size_t most_bytes = limits::view_bytes;
  Progress progress = no_progress;
};

/// Writes a recording as one HTML file. It passes when that is done, whether or not the runs
/// differ.
Report write_view(const std::string& path, const std::string& output,
                  const ViewOptions& options = {});

}  // namespace rwd

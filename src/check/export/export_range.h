#pragma once

#include "check/export/export.h"
#include "run/tick_index.h"

namespace rwd {

/// Both ends are included.
struct ExportRange {
  Tick from = 0;
  Tick to = 0;
};

/// The ticks that the options ask for. Fails with `usage` if they cannot be exported.
[[nodiscard]] Result<ExportRange> export_range(const TickIndex& recording,
                                               const ExportOptions& options);

}  // namespace rwd

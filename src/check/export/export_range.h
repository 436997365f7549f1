#pragma once

#include "check/export/export.h"

namespace rwd {

/// Both ends are included.
struct ExportRange {
  Tick from = 0;
  Tick to = 0;
};

/// The ticks that the options ask for. Fails with `usage` if they cannot be exported.
[[nodiscard]] Result<ExportRange> export_range(const Recording& recording,
                                               const ExportOptions& options);

}  // namespace rwd

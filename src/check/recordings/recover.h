#pragma once

#include <string>

#include "check/present/report.h"

namespace rwd {

/// Saves the ticks before a recording's first damage as a whole recording, and says what was lost.
/// The damaged file is left as it is, even if it is `PATH.partial`.
Report recover_with_report(const std::string& damaged_path, const std::string& path,
                           const Progress& progress = no_progress);

}  // namespace rwd

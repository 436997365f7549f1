#pragma once

#include <string>

#include "rwd/core/report.h"

namespace rwd {

struct DiffOptions {
  bool common = false;  ///< Sides that agree may end at different ticks.
  Progress progress = no_progress;
};

/// Finds the first tick whose digests differ, and explains it as far as the two files allow.
Report diff(const std::string& path_a, const std::string& path_b, const DiffOptions& options = {});

}  // namespace rwd

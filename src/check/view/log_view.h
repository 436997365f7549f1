#pragma once

#include "check/recordings/open_run.h"
#include "check/view/view.h"

namespace rwd {

/// The page of one log, or of two runs of which at least one is a log.
Report write_log_view(std::span<const RunFile> files, const std::string& output,
                      const ViewOptions& options);

}  // namespace rwd

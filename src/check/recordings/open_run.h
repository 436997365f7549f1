#pragma once

#include <memory>

#include "run/world_run.h"

namespace rwd {

/// A recording, a snapshot or a log. What is empty, binary or named `.rwd` is never read as a log.
[[nodiscard]] Result<std::unique_ptr<Run>> open_run(const std::string& path,
                                                    const LogOptions& options);

/// A recording, with every byte checked, or a snapshot.
[[nodiscard]] Result<std::unique_ptr<WorldRun>> open_world_run(const std::string& path);

[[nodiscard]] Result<std::unique_ptr<WorldRun>> open_recorded_run(const std::string& path);

}  // namespace rwd

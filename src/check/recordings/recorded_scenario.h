#pragma once

#include <optional>
#include <string>

#include "base/progress.h"
#include "run/world_run.h"

namespace rwd {

struct ScenarioText {
  std::string toml;
  std::size_t inputs = 0;
};

/// The scenario that records to the same chain up to `to`: the recording's scene and its concrete
/// commands. Fails with `bad_input` unless the recording starts from a scene.
[[nodiscard]] Result<ScenarioText> recorded_scenario(const WorldRun& run, Tick to,
                                                     const Progress& progress);

}  // namespace rwd

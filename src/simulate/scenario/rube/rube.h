#pragma once

#include <string>

#include "simulate/scenario/scenario.h"

namespace rwd {

/// Imports a scene that R.U.B.E. or b2dJson exported; docs/scenarios.md says how. `path` names the
/// text in errors.
[[nodiscard]] Result<Scenario> read_rube(const std::string& text, const std::string& path);

}  // namespace rwd

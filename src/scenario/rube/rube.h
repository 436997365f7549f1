#pragma once

#include <string>

#include "scenario/document/node.h"
#include "scenario/scenario.h"

namespace rwd {

/// Imports a scene that R.U.B.E. or b2dJson exported; docs/scenarios.md says how. `path` names the
/// file in errors.
[[nodiscard]] Result<Scenario> read_rube(const Node& world, const std::string& path);

}  // namespace rwd

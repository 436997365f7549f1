#pragma once

#include <string>
#include <string_view>

#include "scenario/scenario.h"

namespace rwd {

/// Reads the C++ that b2World::Dump writes, as data; docs/scenarios.md says how. `path` names the
/// text in errors.
[[nodiscard]] Result<Scenario> read_dump(std::string_view text, const std::string& path);

}  // namespace rwd

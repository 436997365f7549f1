#pragma once

#include <string>
#include <string_view>

#include "simulate/scenario/scenario.h"

namespace rwd {

/// Whether the text holds what b2World::Dump writes, or a part of it.
[[nodiscard]] bool holds_dump(std::string_view text);

/// Reads that C++ as data; docs/scenarios.md says how. `path` names the text in errors.
[[nodiscard]] Result<Scenario> read_dump(std::string_view text, const std::string& path);

}  // namespace rwd

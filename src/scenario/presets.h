#pragma once

#include <span>
#include <string_view>

#include "rwd/result.h"
#include "schema/scene.h"

namespace rwd {

[[nodiscard]] std::span<const std::string_view> preset_names();

/// A built-in scene, named in any letter case, in a world with these settings.
[[nodiscard]] Result<Scene> load_preset(std::string_view name, const Settings& settings = {});

}  // namespace rwd

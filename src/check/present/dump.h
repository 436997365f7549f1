#pragma once

#include <optional>
#include <string>

#include "schema/recording.h"
#include "base/id.h"
#include "check/present/json.h"

namespace rwd {

/// A tick as a JSON document, one body a line. Its floats read back to the same bits.
[[nodiscard]] Json dump_json(const Keyframe& keyframe, const std::optional<Scene>& scene);

}  // namespace rwd

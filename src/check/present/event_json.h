#pragma once

#include <optional>
#include <span>
#include <vector>

#include "schema/input.h"
#include "check/present/json.h"

namespace rwd {

/// An event as a JSON object on one line. A command has the keys of a scenario's
/// `[[input]]`. `scene` or `notes` give the names; for a `switch_preset` it is the scene switched
/// to.
[[nodiscard]] Json event_json(const Event& event, const std::optional<Scene>& scene,
                              const Notes& notes);

/// The events of one step, whose input was `input`. `scene` is the one in force before the step,
/// and becomes the one in force after it.
[[nodiscard]] std::vector<Json> step_events_json(std::span<const Event> events, const Input& input,
                                                 std::optional<Scene>& scene, const Notes& notes);

}  // namespace rwd

#pragma once

#include "check/present/json.h"
#include "run/frame.h"

namespace rwd {

/// An event as a JSON object on one line. A command has the keys of a scenario's `[[input]]`.
[[nodiscard]] Json event_json(const NamedEvent& named);

}  // namespace rwd

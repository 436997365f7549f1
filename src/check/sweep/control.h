#pragma once

// Without its walls, any room is easy to leave. So while `minimize` shrinks a scenario that misses
// an expectation, a control must still meet it: the same scenario, with the likely cause taken out.

#include <array>

#include "scenario/scenario.h"

namespace rwd {

struct Control {
  std::string_view name;
  Scenario (*of)(Scenario scenario);
};

/// In the order in which to try them.
[[nodiscard]] const std::array<Control, 2>& controls();

}  // namespace rwd

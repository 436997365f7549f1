#pragma once

// Smaller versions of a scenario that still make sense.

#include "scenario/scenario.h"

namespace rwd {

/// The same run with its random rules turned into inputs, and no input past the end.
[[nodiscard]] Scenario expand_rules(const Scenario& scenario);

[[nodiscard]] Scenario with_ticks(Scenario scenario, Tick ticks);

/// Each of these removes the elements from `first` up to `last`, and all that depends on them, and
/// renumbers the rest.
[[nodiscard]] Scenario without_inputs(Scenario scenario, std::size_t first, std::size_t last);
[[nodiscard]] Scenario without_joints(Scenario scenario, std::size_t first, std::size_t last);
[[nodiscard]] Scenario without_bodies(Scenario scenario, std::size_t first, std::size_t last);

/// Fixtures are counted across all bodies.
[[nodiscard]] Scenario without_fixtures(Scenario scenario, std::size_t first, std::size_t last);
[[nodiscard]] std::size_t count_fixtures(const Scenario& scenario);

/// If there is a `switch_preset`, the scenario that starts with the last one.
[[nodiscard]] std::optional<Scenario> from_last_switch(Scenario scenario);

}  // namespace rwd

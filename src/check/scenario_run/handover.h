#pragma once

// The `process` interleaving starts this same program again with `handover_argument`, and its main
// must then call `serve_handover`.

#include "check/scenario_run/interleaving.h"

namespace rwd {

inline constexpr std::string_view handover_argument = "--internal-handover";

/// Has a new process load `keyframe` and step to `end`. The sink hears each of its steps, and
/// `keyframe` becomes its last state.
Result<> hand_over(const Scenario& scenario, Keyframe& keyframe, Tick end, TickSink& sink);

/// Answers one `hand_over` on standard input and output. Returns the exit status.
[[nodiscard]] int serve_handover();

}  // namespace rwd

#pragma once

// A State as its changes from an earlier one.

#include "box2d2/state/state_delta.h"
#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

void store_state_changes(const State& base, const State& state, StateDelta& scratch,
                         StateChanges& changes);

/// Fails with `damaged` or `limit`, and `base` is then of no use.
Result<> load_state_changes(const StateChanges& changes, State& base);

}  // namespace rwd

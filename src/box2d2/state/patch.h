#pragma once

#include "rwd/result.h"
#include "schema/input.h"
#include "box2d2/state/state_delta.h"

namespace rwd {

[[nodiscard]] inline bool is_empty(const Patch& patch) {
  return !patch.from_nothing && patch.splices.empty() && patch.writes.empty();
}

/// A game's steps in one tick. None for a scenario's input.
[[nodiscard]] std::vector<const GameStep*> steps_of(const Input& input);

/// Replaces `patch` by one that leads to `now`, from where `undo` would take that.
void make_patch(const State& now, const StateDelta& undo, Patch& patch);

/// One that leads to `now` from any state.
[[nodiscard]] Patch whole_patch(const State& now);

/// Fails with `damaged` or `limit` unless the result is a valid state. `state` is then of no use.
Result<> apply_patch(const Patch& patch, State& state);

}  // namespace rwd

#pragma once

#include "box2d2/state/box2d_settings.h"
#include "box2d2/state/state_delta.h"
#include "run/patch.h"
#include "rwd/result.h"
#include "schema/input.h"

namespace rwd {

/// Replaces `patch` by one that leads to `now`, from where `undo` would take that.
void make_patch(const State& now, const StateDelta& undo, Patch& patch);

/// One that leads to `now` from any state.
[[nodiscard]] Patch whole_patch(const State& now);

/// Fails with `damaged` or `limit` unless the result is a valid state. `state` is then of no use.
Result<> apply_patch(const Patch& patch, State& state,
                     std::uint32_t polygon_vertices = box2d_settings().polygon_vertices);

/// The same for a state that is only compared or drawn. If it is not whole, it stays without the
/// tree and the contacts.
Result<> apply_patch_to_objects(const Patch& patch, State& state);

/// Whether the table of this name is one that only a whole state has.
[[nodiscard]] bool is_hidden_table(std::string_view name);

}  // namespace rwd

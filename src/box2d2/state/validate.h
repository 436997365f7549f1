#pragma once

#include "box2d2/state/box2d_settings.h"
#include "rwd/result.h"
#include "schema/state.h"

namespace rwd {

/// Checks the counts, ids, indices and tree shape of a state from outside. One that passes can be
/// restored and stepped without Box2D following a bad pointer. Fails with `damaged` or `limit`.
Result<> validate(const State& state,
                  std::uint32_t polygon_vertices = box2d_settings().polygon_vertices);

/// The part of that which leaves out the tree and the contacts. One that passes can be compared and
/// drawn.
Result<> validate_objects(const State& state, std::uint32_t polygon_vertices);

/// The part of that which compares the sizes of its tables with the limits. It takes no time.
Result<> check_counts(const State& state);

/// Whether Box2D can solve this gear. It reads all four of its bodies from the current island, and
/// stale memory for one that is not in it.
[[nodiscard]] bool gear_is_sound(const State& state, const JointRow& gear);

}  // namespace rwd

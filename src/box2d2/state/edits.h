#pragma once

// Reads the differences between two states as calls of Box2D. One call changes many fields:
// SetMotorSpeed also wakes two bodies, and DestroyFixture changes a mass, contacts and the tree.
// Only the call's own field is an edit.

#include <vector>

#include "box2d2/state/compare.h"

namespace rwd {

/// For two states that calls alone made from `before`, with no step. By rank, and empty if only
/// Box2D's bookkeeping differs.
[[nodiscard]] std::vector<Edit> find_edits(const State& a, const State& b, const State& before);

/// For any two states, in which SetAwake(false), Refilter and ShiftOrigin cannot be recognised.
/// `when_equal` are the next ids of the last tick at which the runs agreed, if that is known.
[[nodiscard]] std::vector<Edit> find_edits(const State& a, const State& b,
                                           std::optional<NextIds> when_equal = std::nullopt);

}  // namespace rwd

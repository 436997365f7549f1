#pragma once

// Reads the differences between two states as calls of Box2D. One call changes many fields:
// SetMotorSpeed also wakes two bodies, and DestroyFixture changes a mass, contacts and the tree.
// Only the call's own field is an edit.

#include <vector>

#include "rwd/model/compare.h"

namespace rwd {

struct Edit {
  /// The likelier causes come first.
  enum class Rank : std::uint8_t { BodyExists, PartExists, Property, Mass, Pose, Motion, Sleep };

  Difference difference;
  Rank rank = Rank::Property;
  std::vector<Id> moving_bodies{};  ///< Those that it acts on, less the static ones.
};

/// By rank. Empty if only Box2D's bookkeeping differs. If calls alone made both states from
/// `before`, with no step, that reveals a few more: SetAwake(false), Refilter and ShiftOrigin.
[[nodiscard]] std::vector<Edit> find_edits(const State& a, const State& b,
                                           const State* before = nullptr);

}  // namespace rwd

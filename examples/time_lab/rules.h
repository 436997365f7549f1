#pragma once

#include <cstdint>
#include <vector>

#include <rwd/rwd.h>

namespace time_lab {

/// The game's own state: one slot of each kind.
struct Slots {
  explicit Slots(rwd::ContextLayout& layout);

  rwd::Slot<std::uint64_t> balls;   ///< Stored: how many have been dropped.
  rwd::Slot<float> glow;            ///< Reset: lights up at a drop, and fades.
  rwd::Slot<std::uint64_t> score;   ///< Derived from the balls and the impacts.
  rwd::Slot<std::uint64_t> cheers;  ///< Not temporal: the sum of the messages' data.
};

/// A crane moves to the right and drops a ball every 20 ticks. Every 80, the balls are swept up.
std::vector<rwd::System> systems(const Slots& slots);

/// The strips of the level, 10 m wide, that a camera on the crane sees.
std::vector<int> strips_in_sight(const rwd::View& view);

}  // namespace time_lab

#pragma once

#include "box2d2/cause/pairing.h"

namespace rwd {

struct InputDifference {
  std::vector<Edit> edits;  ///< At least one, and the likeliest cause first.
  bool in_callback = false;

  [[nodiscard]] const Difference& cause() const { return edits.front().difference; }
};

/// One side's input of a tick, and the state that it applies to, if that is known.
struct TickStart {
  Input input;
  std::optional<State> state{};
};

/// How two inputs differ, if they do, in the words of a command's keys or of the fields that a game
/// changed. The ids are the common ones, and `names` must cover the bodies that the inputs create.
[[nodiscard]] std::optional<InputDifference> input_difference(
    std::array<TickStart, 2> sides, Pairing& pairing, const std::array<BodyNames, 2>& names);

}  // namespace rwd

#pragma once

#include "box2d2/cause/pairing.h"
#include "box2d2/cause/tape_difference.h"
#include "run/compare/divergence.h"

namespace rwd {

/// One side's input of a tick, and the state that it applies to, if that is known.
struct TickStart {
  Input input;
  std::optional<State> state{};
  Stepping stepping = Stepping::Simulated;
};

/// How two inputs differ, if they do, in the words of a command's keys or of the fields that a game
/// changed. The ids are the common ones, and `names` must cover the bodies that the inputs create.
[[nodiscard]] std::optional<InputDifference> input_difference(std::array<TickStart, 2> sides,
                                                              Pairing& pairing,
                                                              const SideNames& names);

}  // namespace rwd

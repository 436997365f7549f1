#pragma once

#include "box2d2/cause/pairing.h"

namespace rwd {

/// How to get the state after a step.
enum class Stepping : std::uint8_t { Simulated, Followed, Impossible };

/// The edits of the first callback in which two steps' tapes differ. Later ones may only follow
/// from it. `before` is a's state before its edits, if it is known, and `edited` are then both
/// sides' states after them, which must not differ.
[[nodiscard]] std::vector<Edit> tape_difference(const GameStep& a, const GameStep& b,
                                                const State* before,
                                                const std::array<State, 2>& edited,
                                                const Pairing& pairing, Stepping stepping);

}  // namespace rwd

#pragma once

#include "rwd/model/compare.h"

namespace rwd {

struct InputDifference {
  Difference difference;
  bool in_callback = false;
};

/// How two different inputs differ, in the words of a command's keys or of the field that a game
/// changed. `before` is the state that they apply to, if it is known.
[[nodiscard]] InputDifference input_difference(const Input& a, const Input& b, const State* before);

}  // namespace rwd

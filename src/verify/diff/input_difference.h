#pragma once

#include "snapshot/state/edits.h"

namespace rwd {

struct InputDifference {
  std::vector<Edit> edits;  ///< At least one, and the likeliest cause first.
  bool in_callback = false;

  [[nodiscard]] const Difference& cause() const { return edits.front().difference; }
};

/// How two different inputs differ, in the words of a command's keys or of the fields that a game
/// changed. `before` is the state that they apply to, if it is known.
[[nodiscard]] InputDifference input_difference(const Input& a, const Input& b, const State* before);

}  // namespace rwd

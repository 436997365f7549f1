#pragma once

#include "schema/recording.h"

namespace rwd {

/// What one step left behind.
struct StepResult {
  std::uint64_t digest = 0;
  Census census{};
  int ignored = 0;               ///< Commands that had to be skipped.
  std::uint64_t state_hash = 0;  ///< Only of a game's step.
  RingHashes hashes{};
  bool is_unconfirmed = false;  ///< A ring could still have rolled it back.
};

}  // namespace rwd

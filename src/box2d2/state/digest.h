#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/hash.h"
#include "run/digest.h"
#include "rwd/result.h"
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

[[nodiscard]] std::uint64_t digest_of(const State& state);

[[nodiscard]] Pose pose_of(const BodyRow& body, bool frozen);

/// Adds those of the bodies that come after the ones that it has.
void complete_poses(const State& state, std::vector<Pose>& poses);
[[nodiscard]] std::vector<Pose> poses_of(const State& state);

[[nodiscard]] Census census_of(const State& state);

/// The hash of the whole state in a recording whose header lacks `summed_hashes`.
[[nodiscard]] std::uint64_t chained_hash_of(const State& state);

}  // namespace rwd

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rwd/result.h"
#include "schema/recording.h"
#include "base/hash.h"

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

/// A tick's digest: XXH3-64 over its poses, in id order.
[[nodiscard]] std::uint64_t digest_of(std::span<const Pose> poses);

[[nodiscard]] std::uint64_t digest_of(const State& state);

[[nodiscard]] Pose pose_of(const BodyRow& body, bool frozen);

/// Adds those of the bodies that come after the ones that it has.
void complete_poses(const State& state, std::vector<Pose>& poses);
[[nodiscard]] std::vector<Pose> poses_of(const State& state);

[[nodiscard]] Census census_of(const State& state);

/// The hash of the whole state in a recording whose header lacks `summed_hashes`.
[[nodiscard]] std::uint64_t chained_hash_of(const State& state);

/// Numbers the poses from 0 first, as a peer that has just joined would.
[[nodiscard]] std::uint64_t peer_digest_of(std::span<Pose> poses);

[[nodiscard]] std::uint64_t checksum_of(std::uint64_t state_hash, Bytes blob);

[[nodiscard]] bool is_finite(const Pose& pose);

/// Fails with `non_finite`, naming the tick and the body, if a pose holds an infinity or a NaN.
Result<> check_finite(std::span<const Pose> poses, Tick tick);

}  // namespace rwd

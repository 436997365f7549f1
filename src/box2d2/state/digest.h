#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/hash.h"
#include "run/digest.h"
#include "rwd/result.h"
#include "schema/index.h"
#include "schema/recording.h"

namespace rwd {

[[nodiscard]] std::uint64_t digest_of(const State& state);

[[nodiscard]] Pose pose_of(const BodyRow& body, bool frozen);

/// Adds those of the bodies that come after the ones that it has.
void complete_poses(const State& state, std::vector<Pose>& poses);
[[nodiscard]] std::vector<Pose> poses_of(const State& state);

[[nodiscard]] Census census_of(const State& state);

/// The hash of the whole state in a recording whose header lacks `summed_hashes`.
[[nodiscard]] std::uint64_t chained_hash_of(const State& state);

}  // namespace rwd

#pragma once

#include <cstdint>
#include <span>

#include "base/hash.h"
#include "rwd/result.h"
#include "schema/basic.h"

namespace rwd {

/// A tick's digest: XXH3-64 over its poses, in id order.
[[nodiscard]] std::uint64_t digest_of(std::span<const Pose> poses);

/// The digest with the bodies numbered from 0, as a peer that has just joined has them. The poses
/// get those ids.
[[nodiscard]] std::uint64_t digest_by_age(std::span<Pose> poses);

[[nodiscard]] std::uint64_t checksum_of(std::uint64_t state_hash, Bytes blob);

[[nodiscard]] bool is_finite(const Pose& pose);

/// Fails with `non_finite`, naming the tick and the body, if a pose holds an infinity or a NaN.
Result<> check_finite(std::span<const Pose> poses, Tick tick);

}  // namespace rwd

#pragma once

#include <array>
#include <cstdint>

#include "base/hash.h"

namespace rwd {

/// Seeded randomness that is the same on every platform, which <random>'s distributions are not.
/// Stored scenarios depend on these exact values.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0, std::uint64_t tick = 0)
      : words_{seed, stream, tick, 0} {}

  std::uint64_t next() {
    ++words_.back();
    return hash(bytes_of(words_));
  }

  /// From 0 to `count` - 1.
  std::uint64_t below(std::uint64_t count) { return next() % count; }

  float between(float low, float high) {
    return low + (high - low) * (static_cast<float>(next() >> 40U) * 0x1p-24F);
  }

 private:
  std::array<std::uint64_t, 4> words_;
};

}  // namespace rwd

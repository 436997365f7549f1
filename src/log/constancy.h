#pragma once

#include <cstdint>

namespace rwd {

/// Tells whether a log's ticks all hold the same, from a hash of each.
struct Constancy {
  std::int64_t ticks = 0;
  std::uint64_t first = 0;
  bool has_changed = false;

  void add(std::uint64_t hash) {
    if (ticks++ == 0) first = hash;
    has_changed |= hash != first;
  }

  /// One tick alone shows nothing either way.
  [[nodiscard]] bool is_constant() const { return ticks > 1 && !has_changed; }
};

}  // namespace rwd

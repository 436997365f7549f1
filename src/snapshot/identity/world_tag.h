#pragma once

// A number that Rewind leaves in a b2World. It dies with the world, so a new world at the same
// address does not have it, and any copy of this library in the process can read it.

#include <cstdint>

class b2World;

namespace rwd {

/// Tells a world from every other, also from one that had its address before.
struct WorldIdentity {
  const b2World* address = nullptr;
  std::int32_t tag = 0;

  bool operator==(const WorldIdentity&) const = default;
};

/// Tags the world if it has no tag yet.
[[nodiscard]] WorldIdentity identify(b2World& world);

/// For a world that Rewind makes for its own use, so that the preload does not record it.
void tag_as_internal(b2World& world);
[[nodiscard]] bool is_internal(const b2World& world);

}  // namespace rwd

#pragma once

// Numbers that Rewind leaves in a b2World. They die with the world, so a new world at the same
// address does not have them, and any copy of this library in the process can read them.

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

/// Changes whenever Rewind restores the world.
[[nodiscard]] std::uint32_t restore_count(b2World& world);
void count_restore(b2World& world);

/// For a world that Rewind makes for its own use, so that the preload does not record it.
void tag_as_internal(b2World& world);
[[nodiscard]] bool is_internal(const b2World& world);

}  // namespace rwd

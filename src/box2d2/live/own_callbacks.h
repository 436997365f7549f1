#pragma once

class b2World;

namespace rwd {

/// False for null, and for the one that a world starts with.
[[nodiscard]] bool has_own_listener(const b2World& world);
[[nodiscard]] bool has_own_filter(const b2World& world);

}  // namespace rwd

#pragma once

// A turning drum of boxes, balls and polygons beside a machine with every kind of joint, in plain
// Box2D. A last bit that differs soon shows everywhere. The world is the game's whole state.

#include <cstdint>

#include <box2d/box2d.h>

namespace busy {

inline constexpr int ticks = 1200;
inline constexpr float time_step = 1.0F / 60;

void build(b2World& world);

/// What the game does before the step from `tick`.
void edit(b2World& world, int tick);

/// Of every body's pose and velocities.
[[nodiscard]] std::uint64_t checksum(const b2World& world);

}  // namespace busy

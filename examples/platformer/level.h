#pragma once

#include <cstdint>
#include <string>

#include <box2d/box2d.h>

namespace platformer {

/// A body's user data. No two bodies ever share one.
enum Entity : std::uintptr_t { Ground = 1, Ledge, Spring, Player, Lamp, Crate, FirstBullet = 100 };

inline Entity entity_of(b2Fixture* fixture) {
  return static_cast<Entity>(fixture->GetBody()->GetUserData().pointer);
}

/// Such as "player" or "bullet-3", for reports and the viewer.
std::string name_of(const b2Body& body);

constexpr float ledge_top = 2.5F;
constexpr float player_half_height = 0.5F;

/// A walled room with a spring under a one-way ledge, a crate, and a lamp on a rope.
void build_level(b2World& world);

b2Body* add_bullet(b2World& world, Entity entity, b2Vec2 position, b2Vec2 velocity);

}  // namespace platformer

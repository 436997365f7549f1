#pragma once

#include <cstdio>

#include <box2d/box2d.h>

inline b2Body* add_crate(b2World& world, b2Vec2 position, b2BodyType type = b2_dynamicBody) {
  b2BodyDef def;
  def.type = type;
  def.position = position;
  b2PolygonShape box;
  box.SetAsBox(0.5F, 0.5F);
  b2Body* crate = world.CreateBody(&def);
  crate->CreateFixture(&box, 1);
  return crate;
}

/// Drops a crate on another. `step(i)` makes step i. Returns the crate that fell.
template <class Step>
b2Body* drop_crate(b2World& world, int steps, Step step) {
  add_crate(world, {0, 0}, b2_staticBody);
  b2Body* crate = add_crate(world, {0.1F, 1.1F});
  for (int i = 0; i < steps; ++i) step(i);
  return crate;
}

inline b2Body* drop_crate(b2World& world, int steps) {
  return drop_crate(world, steps, [&](int /*i*/) { world.Step(1.0F / 60, 8, 3); });
}

inline void print_height(const b2Body* body) { std::printf("y=%a\n", body->GetPosition().y); }

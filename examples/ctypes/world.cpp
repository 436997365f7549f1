// All the C++ that rollback.py needs: a ball over a floor.

#include <box2d/box2d.h>

extern "C" {

b2World* world_create() {
  auto* world = new b2World({0, -10});
  b2BodyDef def;
  b2PolygonShape floor;
  floor.SetAsBox(50, 1);
  world->CreateBody(&def)->CreateFixture(&floor, 0);
  def.type = b2_dynamicBody;
  def.position = {0, 2};
  b2CircleShape ball;
  ball.m_radius = 0.5F;
  world->CreateBody(&def)->CreateFixture(&ball, 1);
  return world;
}

void world_destroy(b2World* world) { delete world; }

void world_step(b2World* world, float push) {
  world->GetBodyList()->ApplyForceToCenter({push, 0}, true);
  world->Step(1.0F / 60, 8, 3);
}
}

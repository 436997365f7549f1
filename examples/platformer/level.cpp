#include "level.h"

#include <array>

namespace platformer {
namespace {

b2BodyDef define_body(Entity entity, b2BodyType type, b2Vec2 position) {
  b2BodyDef body;
  body.userData.pointer = entity;
  body.type = type;
  body.position = position;
  body.fixedRotation = entity == Player;
  return body;
}

b2Body* add_box(b2World& world, Entity entity, b2BodyType type, b2Vec2 position, b2Vec2 half) {
  const b2BodyDef definition = define_body(entity, type, position);
  b2PolygonShape box;
  box.SetAsBox(half.x, half.y);
  b2Body* body = world.CreateBody(&definition);
  body->CreateFixture(&box, 1);
  return body;
}

b2Body* add_room(b2World& world) {
  const b2BodyDef definition = define_body(Ground, b2_staticBody, {0, 0});
  const std::array<b2Vec2, 4> clockwise{{{-8, 0}, {-8, 8}, {8, 8}, {8, 0}}};
  b2ChainShape walls;
  walls.CreateLoop(clockwise.data(), clockwise.size());
  b2Body* room = world.CreateBody(&definition);
  room->CreateFixture(&walls, 0);
  return room;
}

}  // namespace

std::string name_of(const b2Body& body) {
  constexpr std::array names{"room", "ledge", "spring", "player", "lamp", "crate"};
  const std::uintptr_t entity = const_cast<b2Body&>(body).GetUserData().pointer;
  if (entity >= FirstBullet) return "bullet-" + std::to_string(entity - FirstBullet + 1);
  return names.at(entity - Ground);
}

void build_level(b2World& world) {
  b2Body* room = add_room(world);
  add_box(world, Ledge, b2_staticBody, {0, ledge_top - 0.1F}, {2.5F, 0.1F});
  add_box(world, Spring, b2_staticBody, {-1, 0.05F}, {0.5F, 0.05F});
  add_box(world, Player, b2_dynamicBody, {-5, player_half_height}, {0.3F, player_half_height});
  b2Body* lamp = add_box(world, Lamp, b2_dynamicBody, {6, 4}, {0.5F, 0.5F});
  add_box(world, Crate, b2_dynamicBody, {5, 0.4F}, {0.4F, 0.4F});

  b2DistanceJointDef rope;
  rope.Initialize(room, lamp, {6, 8}, {6, 4.5F});
  rope.minLength = 0;
  world.CreateJoint(&rope);
}

b2Body* add_bullet(b2World& world, Entity entity, b2Vec2 position, b2Vec2 velocity) {
  b2BodyDef definition = define_body(entity, b2_dynamicBody, position);
  definition.bullet = true;
  definition.linearVelocity = velocity;
  b2CircleShape ball;
  ball.m_radius = 0.1F;
  b2Body* bullet = world.CreateBody(&definition);
  bullet->CreateFixture(&ball, 5);
  return bullet;
}

}  // namespace platformer

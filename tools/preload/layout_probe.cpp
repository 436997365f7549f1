#include "layout_probe.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "snapshot/box2d/access.h"

namespace rwd {
namespace {

/// An object with zeroed room behind it, for a library that believes it to be larger.
template <class T>
struct Roomy {
  T object;
  std::array<std::byte, 8192> room{};
};

/// User data sits before the bodies in a joint's definition. With a different body in each word,
/// the joint shows where the library looked.
bool has_stock_joints(b2World& world, const b2BodyDef& body_def) {
  Roomy<b2FrictionJointDef> def;
  std::array<b2Body*, 64> bodies{};
  for (b2Body*& body : bodies) body = world.CreateBody(&body_def);
  std::memcpy(reinterpret_cast<std::byte*>(&def) + sizeof(void*),
              static_cast<const void*>(bodies.data()), sizeof bodies);
  return world.CreateJoint(&def.object)->GetBodyA() == def.object.bodyA;
}

/// Between 2.4.1 and 2.4.2 a gear gained a tolerance, where 2.4.1 has an impulse that starts at 0.
bool has_stock_gears(b2World& world) {
  b2BodyDef body_def;
  b2RevoluteJointDef hinge;
  hinge.bodyA = world.CreateBody(&body_def);
  body_def.type = b2_dynamicBody;
  b2GearJointDef gear;
  gear.bodyA = hinge.bodyB = world.CreateBody(&body_def);
  gear.joint1 = world.CreateJoint(&hinge);
  gear.bodyB = hinge.bodyB = world.CreateBody(&body_def);
  gear.joint2 = world.CreateJoint(&hinge);
  return access::m_impulse(*static_cast<b2GearJoint*>(world.CreateJoint(&gear))) == 0;
}

}  // namespace

/// What b2_user_settings.h can change: the size of a polygon, and of each kind of user data. Each
/// value here lies behind one of those, so it arrives only in the stock layout.
const char* find_changed_layout() {
  Roomy<b2PolygonShape> polygon;
  std::ranges::fill(polygon.object.m_normals, b2Vec2(0, 0));
  polygon.object.SetAsBox(1, 1);
  if (polygon.object.m_count != 4 || polygon.object.m_normals[0].y != -1)
    return "b2_maxPolygonVertices";

  const std::unique_ptr<Roomy<b2World>> world(new Roomy<b2World>{b2World({0, 0})});
  Roomy<b2BodyDef> body_def;
  body_def.object.gravityScale = 3;
  b2Body* body = world->object.CreateBody(&body_def.object);
  if (body->GetGravityScale() != 3) return "b2BodyUserData";

  Roomy<b2FixtureDef> fixture_def;
  fixture_def.object.shape = &polygon.object;
  fixture_def.object.friction = 3;
  if (body->CreateFixture(&fixture_def.object)->GetFriction() != 3) return "b2FixtureUserData";
  if (!has_stock_joints(world->object, body_def.object)) return "b2JointUserData";
  return has_stock_gears(world->object) ? nullptr : "b2GearJoint";
}

}  // namespace rwd

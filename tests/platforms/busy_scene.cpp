#include "busy_scene.h"

#include <array>
#include <bit>
#include <cmath>
#include <vector>

// No header of Box2D declares it.
extern B2_API bool g_blockSolve;

namespace busy {
namespace {

constexpr float metre = b2_lengthUnitsPerMeter;

b2Vec2 at(float x, float y) { return {x * metre, y * metre}; }

b2Body* add_body(b2World& world, b2Vec2 position, b2BodyType type = b2_dynamicBody) {
  b2BodyDef def;
  def.type = type;
  def.position = position;
  return world.CreateBody(&def);
}

/// By `number`, a box, a ball or a polygon. Settings that allow only 12 corners get all 12.
b2Body* add_piece(b2World& world, b2Vec2 position, int number) {
  b2PolygonShape box;
  box.SetAsBox(0.5F * metre, 0.3F * metre);
  b2CircleShape ball;
  ball.m_radius = 0.4F * metre;
  std::vector<b2Vec2> corners(b2_maxPolygonVertices == 12 ? 12 : 5);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const b2Rot turn(2 * b2_pi * static_cast<float>(i) / static_cast<float>(corners.size()));
    corners[i] = at(0.5F * turn.c, 0.45F * turn.s);
  }
  b2PolygonShape polygon;
  polygon.Set(corners.data(), static_cast<int32>(corners.size()));
  b2Body* body = add_body(world, position);
  body->CreateFixture(std::array<const b2Shape*, 3>{&box, &ball, &polygon}.at(number % 3),
                      1 / (metre * metre));
  return body;
}

void build_machine(b2World& world, b2Body* ground) {
  int count = 0;
  const auto piece = [&] {
    ++count;
    return add_piece(world, at(8 + 1.5F * static_cast<float>(count), 0), count);
  };
  const auto join = [&](const b2JointDef& def) { return world.CreateJoint(&def); };

  b2RevoluteJointDef crank;
  b2Body* wheel = piece();
  crank.Initialize(ground, wheel, wheel->GetPosition());
  crank.enableMotor = true;
  crank.motorSpeed = 3;
  crank.maxMotorTorque = 200 * metre * metre;
  b2PrismaticJointDef slide;
  b2Body* rack = piece();
  slide.Initialize(ground, rack, rack->GetPosition(), {0, 1});
  b2GearJointDef gear;
  gear.bodyA = wheel;
  gear.bodyB = rack;
  gear.joint1 = join(crank);
  gear.joint2 = join(slide);
  gear.ratio = -20 / metre;
  join(gear);

  b2DistanceJointDef rod;
  b2Body* bob = piece();
  rod.Initialize(wheel, bob, wheel->GetWorldPoint(at(0.4F, 0)), bob->GetPosition());
  join(rod);
  b2WeldJointDef weld;
  weld.Initialize(bob, piece(), bob->GetPosition());
  join(weld);
  b2WheelJointDef spring;
  b2Body* tyre = piece();
  spring.Initialize(rack, tyre, tyre->GetPosition(), {0.6F, 0.8F});
  b2LinearStiffness(spring.stiffness, spring.damping, 2, 0.1F, rack, tyre);
  join(spring);

  b2PulleyJointDef pulley;
  b2Body* left = piece();
  b2Body* right = piece();
  pulley.Initialize(left, right, at(15, 6), at(20, 6), left->GetWorldPoint(at(0.2F, 0)),
                    right->GetPosition(), 1.1F);
  join(pulley);
  b2FrictionJointDef drag;
  drag.Initialize(ground, right, right->GetPosition());
  drag.maxForce = 0.5F * metre;
  join(drag);
  b2MotorJointDef follower;
  follower.Initialize(left, piece());
  follower.maxForce = 20 * metre;
  join(follower);
  b2MouseJointDef hand;
  hand.bodyA = ground;
  hand.bodyB = piece();
  hand.target = hand.bodyB->GetWorldPoint(at(0.2F, 0));
  hand.maxForce = 100 * metre;
  b2LinearStiffness(hand.stiffness, hand.damping, 3, 0.5F, ground, hand.bodyB);
  join(hand);
}

/// A conveyor belt's effect on some contacts, so that a recording has callbacks to tape.
struct Belt final : b2ContactListener {
  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    const b2Body& body = *contact->GetFixtureB()->GetBody();
    contact->SetTangentSpeed(body.GetTransform().q.GetAngle() * 0.2F * metre);
  }
} belt;

}  // namespace

void build(b2World& world) {
  world.SetGravity(at(0, -10));
  b2Body* ground = add_body(world, at(0, 0), b2_staticBody);
  b2EdgeShape floor;
  floor.SetTwoSided(at(7, -6), at(40, -6));
  ground->CreateFixture(&floor, 0);
  build_machine(world, ground);

  b2Body* drum = add_body(world, at(0, 0), b2_kinematicBody);
  drum->SetAngularVelocity(0.9F);
  for (int side = 0; side < 5; ++side) {
    const float angle = 0.4F * b2_pi * static_cast<float>(side);
    b2PolygonShape wall;
    wall.SetAsBox(0.5F * metre, 4 * metre, b2Mul(b2Rot(angle), at(5, 0)), angle);
    drum->CreateFixture(&wall, 0);
  }
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < 5; ++column)
      add_piece(world, at(1.1F * static_cast<float>(column - 2), static_cast<float>(row - 3)),
                row + column);
  }
}

void edit(b2World& world, int tick) {
  world.SetContactListener(&belt);
  g_blockSolve = tick % 500 < 400;
  const float phase = 0.05F * static_cast<float>(tick);
  auto* hand = static_cast<b2MouseJoint*>(world.GetJointList());
  hand->SetTarget(at(20 + 3 * cosf(phase), 2 * sinf(phase)));
  if (tick % 45 != 44) return;
  world.DestroyBody(world.GetBodyList());
  b2Body* piece = add_piece(world, at(0, 3), tick / 45);
  piece->SetBullet(true);
  piece->SetLinearVelocity(at(30 * sinf(phase), -20));
  piece->SetAngularVelocity(atan2f(phase, -3));
}

std::uint64_t checksum(const b2World& world) {
  std::uint64_t sum = 0;
  for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    for (const float value :
         {body->GetPosition().x, body->GetPosition().y, body->GetAngle(),
          body->GetLinearVelocity().x, body->GetLinearVelocity().y, body->GetAngularVelocity()})
      sum = (sum ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001b3U;
  }
  return sum;
}

}  // namespace busy

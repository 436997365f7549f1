#pragma once

#include <cstdint>
#include <functional>

#include <box2d/box2d.h>

namespace rwd::test {

enum class Callback : std::uint8_t { None, Begin, End, PreSolve, PostSolve };

/// A game's world with one of everything, which is asleep by tick 100 but for a ball. The comments
/// give the ids.
struct Workshop : b2ContactListener {
  Workshop() {
    world.SetContactListener(this);
    ball->SetSleepingAllowed(false);
    ghost->SetEnabled(false);
  }

  b2Body* add_box(b2Vec2 position, b2BodyType type = b2_dynamicBody, float half_width = 0.5F) {
    b2BodyDef def;
    def.type = type;
    def.position = position;
    b2PolygonShape box;
    box.SetAsBox(half_width, 0.5F);
    b2Body* body = world.CreateBody(&def);
    body->CreateFixture(&box, 1);
    return body;
  }

  static b2Fixture* add_knob(b2Body* body) {
    b2CircleShape knob;
    knob.m_radius = 0.2F;
    knob.m_p = {0.1F, 0.6F};
    return body->CreateFixture(&knob, 1);
  }

  /// Between the ground and a new box that rests on it.
  template <class Joint, class Def>
  Joint* add_joint(Def def, const std::function<void(Def&, b2Vec2 at)>& initialize) {
    next_x += 3;
    def.bodyA = ground;
    def.bodyB = add_box({next_x, 0.515F});
    def.collideConnected = true;
    initialize(def, def.bodyB->GetPosition());
    return static_cast<Joint*>(world.CreateJoint(&def));
  }

  template <class Joint, class Def>
  Joint* add_pinned(Def def, auto... axis) {
    return add_joint<Joint, Def>(
        def, [=](Def& d, b2Vec2 at) { d.Initialize(d.bodyA, d.bodyB, at, axis...); });
  }

  b2GearJoint* add_gear() {
    b2GearJointDef def;
    def.joint1 = add_pinned<b2PrismaticJoint>(b2PrismaticJointDef(), b2Vec2(1, 0));
    def.joint2 = add_pinned<b2PrismaticJoint>(b2PrismaticJointDef(), b2Vec2(1, 0));
    def.bodyA = def.joint1->GetBodyB();
    def.bodyB = def.joint2->GetBodyB();
    return static_cast<b2GearJoint*>(world.CreateJoint(&def));
  }

  /// Between the ground and the crate.
  [[nodiscard]] b2Contact* contact() const {
    b2ContactEdge* edge = crate->GetContactList();
    while (edge->other != ground || edge->contact->GetFixtureB() != fixture) edge = edge->next;
    return edge->contact;
  }

  void BeginContact(b2Contact* begun) override { hear(Callback::Begin, *begun, ghost); }
  void EndContact(b2Contact* ended) override { hear(Callback::End, *ended, ball); }
  void PreSolve(b2Contact* solved, const b2Manifold* /*old*/) override {
    if (solved->GetFixtureA()->GetBody() == ground) hear(Callback::PreSolve, *solved, crate);
  }
  void PostSolve(b2Contact* solved, const b2ContactImpulse* /*impulse*/) override {
    hear(Callback::PostSolve, *solved, ball);
  }

  /// Has the next step make such a callback, and `edit` run in it.
  void arrange(Callback kind, std::function<void(Workshop&)> edit) {
    if (kind == Callback::Begin) ghost->SetEnabled(true);
    if (kind == Callback::End) ball->SetTransform({-20, 9}, 0);
    awaited = kind;
    pending = std::move(edit);
  }

  void hear(Callback kind, b2Contact& heard, const b2Body* body) {
    if (kind == awaited && heard.GetFixtureB() == oldest_fixture(body)) {
      awaited = Callback::None;
      pending(*this);
    }
  }

  [[nodiscard]] const b2Fixture* oldest_fixture(const b2Body* body) const {
    return body == crate ? fixture : body->GetFixtureList();
  }

  Callback awaited = Callback::None;
  std::function<void(Workshop&)> pending;
  float next_x = 0;

  b2World world{{0, -10}};
  b2Body* ground = add_box({0, -0.5F}, b2_staticBody, 99);  // 0
  b2Body* ball = add_box({-20, 0.515F});                    // 1
  b2Body* neighbour = add_box({-11.01F, 0.515F});           // 2, touches the crate
  b2Body* crate = add_box({-10, 0.515F});                   // 3
  b2Body* ghost = add_box({-30, 0.515F});                   // 4, disabled
  b2Fixture* fixture = crate->GetFixtureList();             // 0 of the crate
  b2Fixture* knob = add_knob(crate);                        // 1 of the crate

  b2RevoluteJoint* revolute = add_pinned<b2RevoluteJoint>(b2RevoluteJointDef());  // 0, on body 5
  b2PrismaticJoint* prismatic =
      add_pinned<b2PrismaticJoint>(b2PrismaticJointDef(), b2Vec2(1, 0));            // 1
  b2WheelJoint* wheel = add_pinned<b2WheelJoint>(b2WheelJointDef(), b2Vec2(0, 1));  // 2
  b2WeldJoint* weld = add_pinned<b2WeldJoint>(b2WeldJointDef());                    // 3
  b2FrictionJoint* friction = add_pinned<b2FrictionJoint>(b2FrictionJointDef());    // 4
  b2DistanceJoint* distance =
      add_joint<b2DistanceJoint, b2DistanceJointDef>({}, [](auto& def, b2Vec2 at) {  // 5
        def.Initialize(def.bodyA, def.bodyB, at + b2Vec2(0, 2), at);
        def.minLength = 1;
        def.maxLength = 3;
      });
  b2MotorJoint* motor = add_joint<b2MotorJoint, b2MotorJointDef>({}, [](auto& def, b2Vec2) {  // 6
    def.Initialize(def.bodyA, def.bodyB);
  });
  b2MouseJoint* mouse =
      add_joint<b2MouseJoint, b2MouseJointDef>({}, [](auto& def, b2Vec2 at) {  // 7
        def.target = at;
        def.maxForce = def.stiffness = def.damping = 1;
      });
  b2PulleyJoint* pulley =
      add_joint<b2PulleyJoint, b2PulleyJointDef>({}, [](auto& def, b2Vec2 at) {  // 8
        def.Initialize(def.bodyA, def.bodyB, {0, 9}, at + b2Vec2(0, 9), {0, 0}, at, 1);
      });
  b2GearJoint* gear = add_gear();  // 11
};

}  // namespace rwd::test

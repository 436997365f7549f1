#pragma once

#include <functional>
#include <vector>

#include <box2d/box2d.h>

#include "rwd/record.h"

#include "support/support.h"

namespace rwd::test {

/// A game's own world: a floor, and a heap of balls about to land on it.
struct Yard : b2ContactListener {
  explicit Yard(int count = 12) {
    world.SetContactListener(this);
    const b2BodyDef def;
    b2EdgeShape edge;
    edge.SetTwoSided({-50, 0}, {50, 0});
    world.CreateBody(&def)->CreateFixture(&edge, 0);
    for (int i = 0; i < count; ++i)
      balls.push_back(add_ball(
          {0.1F * static_cast<float>(i % 3), 0.6F + 1.1F * static_cast<float>(i)}, 100 + i));
  }

  b2Body* add_ball(b2Vec2 position, std::uintptr_t user_data) {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = position;
    def.userData.pointer = user_data;
    b2CircleShape circle;
    circle.m_radius = 0.5F;
    b2Body* ball = world.CreateBody(&def);
    ball->CreateFixture(&circle, 1)->GetUserData().pointer = user_data;
    return ball;
  }

  b2Joint* join(b2Body* a, b2Body* b, std::uintptr_t user_data = 0) {
    b2RevoluteJointDef def;
    def.Initialize(a, b, a->GetPosition());
    def.userData.pointer = user_data;
    def.enableMotor = true;
    def.maxMotorTorque = 5;
    return world.CreateJoint(&def);
  }

  void step(int count = 1) {
    for (int i = 0; i < count; ++i) world.Step(1.0F / 60, 8, 3);
  }

  void BeginContact(b2Contact* contact) override {
    if (on_begin) on_begin(*contact);
  }
  void EndContact(b2Contact* contact) override {
    if (on_end) on_end(*contact);
  }
  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    if (on_pre_solve) on_pre_solve(*contact);
  }
  void PostSolve(b2Contact* contact, const b2ContactImpulse* /*impulse*/) override {
    if (on_post_solve) on_post_solve(*contact);
  }

  b2World world{{0, -10}};
  std::vector<b2Body*> balls;
  std::function<void(b2Contact&)> on_begin, on_end, on_pre_solve, on_post_solve;
};

}  // namespace rwd::test

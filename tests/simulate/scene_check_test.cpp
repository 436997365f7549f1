#include "box2d2/scene/scene_check.h"

#include <cfloat>
#include <cmath>
#include <functional>

#include <box2d/box2d.h>

#include "base/limits.h"
#include "box2d2/world/world.h"
#include "scenario/random.h"

#include "support/support.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

std::string verdict(const std::optional<Flaw>& flaw) {
  return flaw ? std::string(name_of(flaw->reason)) + ": " + flaw->message : "ok";
}

Scene scene_of(std::vector<SceneFixture> fixtures) {
  return {.bodies = {{.fixtures = std::move(fixtures)}}};
}

/// A ground and two wheels, each on a hinge, with a gear between them.
Scene geared_wheels() {
  const SceneBody wheel{.fixtures = {{{.radius = 1}}}};
  return {.bodies = {{.def = {.type = BodyType::Static}}, wheel, wheel},
          .joints = {{.def = {.body_b = 1}},
                     {.def = {.body_b = 2}},
                     {.def = {.body_a = 1, .body_b = 2, .joint2 = 1, .type = JointKind::Gear}}}};
}

TEST(SceneCheck, RefusesShapesThatBox2DAbortsOnOrChanges) {
  using enum ShapeKind;
  const std::vector<std::pair<SceneFixture, std::string>> cases{
      {{{.radius = NAN}}, "radius is nan"},
      {{{.radius = -1}}, "radius is -1"},
      {{{.radius = 1e-20F}}, "a mass of"},
      {{{.radius = 1e9F}}, "a mass of"},
      {{{.radius = 1, .density = 1e-40F}}, "too small to divide by"},
      {{{.radius = 1, .density = -1}}, "cannot be negative"},
      {{{.radius = 0.01F, .center = {1000, 0}}}, "inertia rounds to zero"},
      {{{.half_extents = {1e-4F, 1}, .shape = Box}}, "too small"},
      {{{.half_extents = {-1, -1}, .shape = Box}}, "too small"},
      {{{.shape = Polygon}, {{0, 0}, {1, 0}}}, "at least 3"},
      {{{.shape = Polygon}, std::vector<Vec2>(9)}, "allows 8"},
      {{{.shape = Polygon}, {{0, 0}, {1, 1}, {2, 2}}}, "in line"},
      {{{.shape = Polygon}, {{0, 0}, {0.002F, 0}, {0.002F, 1}, {0, 1}}}, "too close"},
      {{{.shape = Polygon}, {{0, 0}, {4, 0}, {1, 1}, {0, 4}}}, "concave at [1, 1]"},
      {{{.shape = Polygon}, {{0, 0}, {INFINITY, 0}, {1, 1}}}, "vertices is inf"},
      {{{.shape = Edge}, {{1, 1}, {1, 1}}}, "too close"},
      {{{.shape = Edge}, {{0, 0}, {1, 0}, {2, 0}}}, "exactly 2"},
      {{{.shape = Chain}, {}}, "at least 2"},
      {{{.shape = Chain}, {{0, 0}, {0.005F, 0}}}, "too close"},
      {{{.shape = Loop}, {{0, 0}, {1, 0}, {0, 1}, {0, 0}}}, "too close"},
      {{{.shape = static_cast<ShapeKind>(9)}}, "unknown value 9"},
  };
  for (const auto& [fixture, message] : cases) {
    EXPECT_THAT(verdict(find_flaw(scene_of({fixture}))), HasSubstr(message));
  }
}

TEST(SceneCheck, LooksAtTheInertiaAfterEachFixture) {
  const SceneFixture speck{{.radius = 0.01F, .center = {1000, 0}}};
  const SceneFixture ball{{.radius = 1}};
  EXPECT_EQ(verdict(find_flaw(scene_of({ball, speck}))), "ok");
  EXPECT_EQ(find_flaw(scene_of({speck, ball})).value_or(Flaw{}).fixture, 0U);
}

TEST(SceneCheck, RefusesBadSettingsBodiesAndJoints) {
  using enum JointKind;
  const auto kind = [](Scene& s, JointKind type) -> JointDef& {
    s.joints[0].def.type = type;
    return s.joints[0].def;
  };
  const std::vector<std::pair<std::function<void(Scene&)>, std::string>> cases{
      {[](Scene& s) { s.joints[0].def.max_motor_torque = FLT_MAX; }, "ok"},
      {[](Scene& s) { s.settings.hz = 0; }, "hz is 0"},
      {[](Scene& s) { s.settings.sub_steps = 0; }, "bad_input: sub_steps"},
      {[](Scene& s) { s.settings.velocity_iterations = 1001; }, "limit: velocity_iterations"},
      {[](Scene& s) { s.settings.position_iterations = -1; }, "position_iterations"},
      {[](Scene& s) { s.settings.body_cap = 2; }, "limit: the scene has 3 bodies"},
      {[](Scene& s) { s.joints.resize(limits::joints + 1); }, "limit: the scene has 100001 joints"},
      {[](Scene& s) { s.bodies[1].fixtures.resize(2001); }, "limit: body 1: it has 2001"},
      {[](Scene& s) { s.bodies[1].def.position.y = 1e38F; }, "would overflow"},
      {[](Scene& s) { s.bodies[1].def.linear_damping = -1; }, "cannot be negative"},
      {[](Scene& s) { s.bodies[1].def.has_mass = true; }, "mass is 0"},
      {[](Scene& s) {
         s.bodies[1].def = {.mass = 1, .center = {2, 0}, .inertia = 4, .has_mass = true};
       },
       "must exceed"},
      {[](Scene& s) { s.joints[0].def.body_a = 3; }, "only 3 bodies"},
      {[](Scene& s) { s.joints[0].def.body_a = 1; }, "to itself"},
      {[](Scene& s) { s.joints[0].def.lower_angle = 1; }, "is above upper_angle"},
      {[&](Scene& s) { kind(s, Prismatic).lower_translation = 1; }, "is above upper_translation"},
      {[&](Scene& s) { kind(s, Wheel).local_axis_a = {}; }, "no direction"},
      {[&](Scene& s) { kind(s, Distance).max_length = -1; }, "cannot be negative"},
      {[&](Scene& s) { kind(s, Pulley).ratio = 0; }, "ratio is 0"},
      {[&](Scene& s) { kind(s, Motor).correction_factor = 2; }, "Use 0 to 1"},
      {[&](Scene& s) { kind(s, Weld); }, "couples only revolute and prismatic"},
      {[](Scene& s) { s.joints[2].def.joint2 = 2; }, "does not come before"},
      {[](Scene& s) { s.joints[2].def.body_a = 0; }, "second bodies of its joints"},
      {[](Scene& s) { s.bodies[2].def.type = BodyType::Kinematic; }, "not dynamic"},
      {[](Scene& s) { s.bodies[0].def.enabled = false; }, "disabled body"},
  };
  for (const auto& [spoil, message] : cases) {
    Scene scene = geared_wheels();
    spoil(scene);
    EXPECT_THAT(verdict(find_flaw(scene)), HasSubstr(message));
  }
}

TEST(SceneCheck, RefusesBadCommands) {
  EXPECT_EQ(verdict(find_flaw(Command{.target = 999})), "ok");
  EXPECT_THAT(verdict(find_flaw(Command{.vector = {NAN, 0}})), HasSubstr("finite"));
  EXPECT_THAT(verdict(find_flaw(Command{.kind = CommandKind::SpawnBall})), HasSubstr("radius"));
  EXPECT_THAT(verdict(find_flaw(Command{.kind = static_cast<CommandKind>(99)})), HasSubstr("kind"));
}

/// Tiny, thin, nearly straight or far from the origin.
SceneFixture borderline_shape(Random& random) {
  const auto magnitude = [&](float low, float high) {
    return std::pow(10.0F, random.between(low, high));
  };
  const float length = magnitude(-3.5F, 1);
  const float width = length * magnitude(-8, 0);
  const Vec2 center{magnitude(-2, 2.5F), magnitude(-2, 2.5F)};
  const b2Rot turn(random.between(0, 6));
  SceneFixture fixture{{.radius = length,
                        .half_extents = {length, width},
                        .center = center,
                        .angle = turn.GetAngle(),
                        .density = magnitude(-10, 4),
                        .shape = static_cast<ShapeKind>(random.below(6))}};
  if (random.below(2) == 0) fixture.def.shape = ShapeKind::Polygon;
  for (auto count = 2 + random.below(7); count > 0; --count) {
    const b2Vec2 p = b2Mul(turn, {random.between(-length, length), random.between(-width, width)});
    fixture.vertices.push_back({center.x + p.x, center.y + p.y});
  }
  return fixture;
}

TEST(SceneCheck, WhatItAcceptsNeverTripsAnAssertion) {
  int accepted = 0;
  constexpr int trials = 30'000;
  for (int trial = 0; trial < trials; ++trial) {
    Random random(1, trial);
    Scene scene = scene_of({borderline_shape(random)});
    if (trial % 3 == 0) scene.bodies[0].fixtures.push_back(borderline_shape(random));
    if (trial % 3 == 1) scene.bodies[0].def.fixed_rotation = true;
    if (find_flaw(scene)) continue;
    ++accepted;
    ASSERT_EQ(outcome(World::build(scene)), "ok") << "trial " << trial;
  }
  EXPECT_GT(accepted, trials / 10);
  EXPECT_LT(accepted, trials * 9 / 10);
}

TEST(SceneCheck, IsSafeOnArbitraryBytes) {
  for (int trial = 0; trial < 5'000; ++trial) {
    Random random(2, trial);
    Scene scene = geared_wheels();
    const auto scribble = [&](auto& row) {
      const auto bytes = std::as_writable_bytes(std::span(&row, 1));
      bytes[random.below(bytes.size())] = static_cast<std::byte>(random.next());
    };
    scribble(scene.bodies[1].def);
    scribble(scene.bodies[1].fixtures[0].def);
    scribble(scene.joints[random.below(3)].def);
    if (find_flaw(scene)) continue;
    ASSERT_EQ(outcome(World::build(scene)), "ok") << "trial " << trial;
  }
}

}  // namespace
}  // namespace rwd::test

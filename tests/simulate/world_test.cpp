#include <bit>

#include <box2d/box2d.h>

#include "base/hash.h"

#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

std::string input(int tick, const std::string& what, const std::string& keys = "") {
  return fmt::format("[[input]]\ntick = {}\ndo = \"{}\"\n{}\n", tick, what, keys);
}

/// A lopsided body that drifts and spins in empty space.
const std::string drifter = R"(
[world]
gravity = [0, 0]
[[body]]
linear_velocity = [1.1, 0.3]
angular_velocity = 0.7
mass = 2
center = [0.1, 0.2]
inertia = 1.3
[[body.fixture]]
box = [0.5, 0.25]
)";

BodyRow body_at(const std::string& toml, Tick tick, std::size_t row = 0) {
  return keyframe_of(simulate(scenario_from(toml), tick)).state.bodies.at(row);
}

int ignored_in(const std::string& toml, Tick ticks) {
  const Scenario scenario = scenario_from(toml);
  Simulation simulation = simulate(scenario, 0);
  int ignored = 0;
  for (Input next; simulation.tick() < ticks;) {
    input_at(scenario, simulation.tick(), next);
    ignored += must(simulation.advance(next)).ignored;
  }
  return ignored;
}

/// The digest as docs/format.md lays it out, from plain Box2D.
std::uint64_t documented_digest(std::initializer_list<b2Body*> bodies) {
  std::vector<std::uint32_t> words;
  for (std::uint32_t id = 0; const b2Body* body : bodies) {
    const b2Transform& xf = body->GetTransform();
    words.push_back(id++);
    for (const float value :
         {xf.p.x, xf.p.y, xf.q.c, xf.q.s, body->GetAngle(), body->GetLinearVelocity().x,
          body->GetLinearVelocity().y, body->GetAngularVelocity()}) {
      words.push_back(std::bit_cast<std::uint32_t>(value));
    }
    words.push_back(body->IsAwake() ? 1 : 0);
  }
  return hash(std::as_bytes(std::span(words)));
}

TEST(World, AScenarioGivesTheBitsOfPlainBox2DCalls) {
  const Scenario scenario = scenario_from(R"(
[world]
sub_steps = 2
[[body]]
type = "static"
[[body.fixture]]
edge = [[-20, 0], [20, 0]]
[[body]]
position = [0, 3]
angle = 0.4
[[body.fixture]]
polygon = [[-1, 0], [1, 0], [0.2, 1]]
restitution = 0.3
[[body]]
position = [1.5, 4]
[[body.fixture]]
circle = 0.4
density = 3
[[joint]]
type = "revolute"
bodies = [1, 2]
anchor = [1, 3.5]
)" + input(30, "fling", "body = 1\nimpulse = [4, 6]"));

  b2World world({0, -10});
  b2BodyDef def;
  b2Body* ground = world.CreateBody(&def);
  b2EdgeShape edge;
  edge.SetTwoSided({-20, 0}, {20, 0});
  ground->CreateFixture(&edge, 1);
  def.type = b2_dynamicBody;
  def.position = {0, 3};
  def.angle = 0.4F;
  b2Body* wedge = world.CreateBody(&def);
  const std::array<b2Vec2, 3> corners{{{-1, 0}, {1, 0}, {0.2F, 1}}};
  b2PolygonShape triangle;
  triangle.Set(corners.data(), 3);
  wedge->CreateFixture(&triangle, 1)->SetRestitution(0.3F);
  def.position = {1.5F, 4};
  def.angle = 0;
  b2Body* ball = world.CreateBody(&def);
  b2CircleShape circle;
  circle.m_radius = 0.4F;
  ball->CreateFixture(&circle, 3);
  b2RevoluteJointDef hinge;
  hinge.Initialize(wedge, ball, {1, 3.5F});
  world.CreateJoint(&hinge);

  Simulation simulation = simulate(scenario, 0);
  for (Tick tick = 0; tick < 300; ++tick) {
    ASSERT_EQ(simulation.digest(), documented_digest({ground, wedge, ball})) << "tick " << tick;
    if (tick == 30) wedge->ApplyLinearImpulseToCenter({4, 6}, true);
    for (int i = 0; i < 2; ++i) world.Step(1.0F / 60 / 2, 8, 3);
    continue_to(simulation, scenario, tick + 1);
  }
}

TEST(Freeze, AndUnfreezeInOneTickChangeNothing) {
  const std::string busy =
      "preset = \"pyramid_stack\"\n" + input(5, "fling", "body = 9\nimpulse = [9, 9]");
  const std::string pair = input(20, "freeze", "body = 9") + input(20, "unfreeze", "body = 9");
  EXPECT_EQ(comparison(keyframe_of(simulate(scenario_from(busy), 80)).state,
                       keyframe_of(simulate(scenario_from(busy + pair), 80)).state),
            "equal");
}

TEST(Freeze, HoldsABodyStillAndGivesBackItsVelocityAndMassBitForBit) {
  const std::string toml =
      drifter + input(3, "freeze", "body = 0") + input(9, "unfreeze", "body = 0");
  const BodyRow before = body_at(toml, 3);
  const BodyRow frozen = body_at(toml, 9);
  const BodyRow after = body_at(toml, 10);
  EXPECT_EQ(frozen.type, BodyType::Static);
  EXPECT_EQ(frozen.position.x, before.position.x);
  EXPECT_TRUE(simulate(scenario_from(toml), 9).world().poses()[0].frozen);
  EXPECT_EQ(after.linear_velocity.x, before.linear_velocity.x);
  EXPECT_EQ(after.angular_velocity, before.angular_velocity);
  EXPECT_TRUE(std::ranges::equal(bytes_of(after.mass_data), bytes_of(before.mass_data)));
}

TEST(Freeze, KeepsAFlingForLater) {
  const std::string toml = drifter + input(0, "freeze", "body = 0") +
                           input(1, "set_velocity", "body = 0\nlinear = [1, 0]") +
                           input(2, "fling", "body = 0\nimpulse = [4, 0]") +
                           input(5, "unfreeze", "body = 0");
  EXPECT_EQ(body_at(toml, 5).linear_velocity.x, 0);
  EXPECT_EQ(body_at(toml, 6).linear_velocity.x, 3);
  EXPECT_EQ(body_at(toml, 6).angular_velocity, 0.7F);
}

TEST(Commands, AForceLastsItsWholeTickAndNoLonger) {
  const std::string toml =
      "[world]\ngravity = [0, 0]\nhz = 4\nsub_steps = 4\n[[body]]\nmass = 2\ninertia = 1\n" +
      input(0, "force", "body = 0\nforce = [8, 0]") + input(0, "torque", "body = 0\ntorque = 4");
  EXPECT_EQ(body_at(toml, 3).linear_velocity.x, 1);
  EXPECT_EQ(body_at(toml, 3).angular_velocity, 1);
}

TEST(Commands, TeleportLeavesWhatIsNotGiven) {
  const std::string still = "[world]\ngravity = [0, 0]\n[[body]]\nposition = [1, 2]\nangle = 0.5\n";
  EXPECT_EQ(body_at(still + input(0, "teleport", "body = 0\nposition = [7, 8]"), 1).position.x, 7);
  EXPECT_EQ(body_at(still + input(0, "teleport", "body = 0\nposition = [7, 8]"), 1).angle, 0.5F);
  EXPECT_EQ(body_at(still + input(0, "teleport", "body = 0\nangle = 2"), 1).position.y, 2);
}

TEST(Commands, GravityWakesASleepingWorld) {
  const std::string toml =
      "preset = \"pyramid_stack\"\n" + input(300, "set_gravity", "gravity = [0, 10]");
  EXPECT_FALSE(body_at(toml, 300, 36).awake);
  EXPECT_GT(body_at(toml, 310, 36).linear_velocity.y, 1);
}

TEST(Commands, SpawnedIdsAreNotReusedUntilASwitch) {
  const std::string ball = "position = [0, 9]";
  const std::string toml = drifter + input(0, "spawn_ball", ball) + input(1, "clear_spawned") +
                           input(2, "spawn_ball", ball) +
                           input(3, "switch_preset", "preset = \"pyramid_stack\"") +
                           input(3, "spawn_ball", ball);
  EXPECT_EQ(simulate(scenario_from(toml), 2).world().census().bodies, 1U);
  EXPECT_EQ(body_at(toml, 3, 1).id, 2U);
  EXPECT_EQ(body_at(toml, 4, 37).id, 37U);
}

TEST(Commands, AreSkippedAndCountedWhenTheyCannotApply) {
  EXPECT_EQ(ignored_in(drifter + input(0, "destroy", "body = 0") +
                           input(1, "fling", "body = 0\nimpulse = [1, 0]"),
                       3),
            1);
  EXPECT_EQ(
      ignored_in("[world]\nbody_cap = 1\n[[body]]\n" + input(0, "spawn_ball", "position = [0, 0]"),
                 1),
      1);
}

TEST(Commands, AGearCannotBeFrozenAndGoesWithAnyOfItsBodies) {
  const Scenario machines = scenario_from("preset = \"machines\"");
  const auto gear = std::ranges::find(machines.scene.joints, JointKind::Gear,
                                      [](const SceneJoint& joint) { return joint.def.type; });
  const std::string geared = fmt::format("body = {}", gear->def.body_a);
  EXPECT_EQ(ignored_in("preset = \"machines\"\n" + input(5, "freeze", geared), 10), 1);
  const std::string base =
      fmt::format("body = {}", machines.scene.joints[gear->def.joint1].def.body_a);
  const State state =
      keyframe_of(
          simulate(scenario_from("preset = \"machines\"\n" + input(5, "destroy", base)), 20))
          .state;
  EXPECT_EQ(find_id(state.joints, static_cast<Id>(gear - machines.scene.joints.begin())), nullptr);
}

TEST(World, SurvivesAnAssertionInBox2D) {
  Simulation simulation = simulate(rewind_lab(), 40);
  const Keyframe good = keyframe_of(simulation);
  Keyframe bad = good;
  for (ContactRow& contact : bad.state.contacts) contact.point1.normal_impulse = -1e6F;
  simulation.restore(bad);
  EXPECT_THAT(outcome(simulation.advance({})),
              HasSubstr("engine_fault: tick 41: Box2D failed its assertion"));

  simulation.restore(good);
  continue_to(simulation, rewind_lab(), 90);
  EXPECT_EQ(simulation.digest(), simulate(rewind_lab(), 90).digest());
}

}  // namespace
}  // namespace rwd::test

#include "fuzz/samples.h"

#include <box2d/box2d.h>

#include "base/fail.h"
#include "box2d2/replay/simulation.h"
#include "rwd/record.h"

namespace rwd::fuzz {
namespace {

class SampleGame final : public b2ContactListener, public b2ContactFilter {
 public:
  SampleGame() {
    world.SetContactListener(this);
    world.SetContactFilter(this);
    const b2BodyDef def;
    const std::array<b2Vec2, 4> corners{{{9, 0}, {-9, 0}, {-9, -1}, {9, -1}}};
    b2ChainShape floor;
    floor.CreateLoop(corners.data(), corners.size());
    world.CreateBody(&def)->CreateFixture(&floor, 0);
  }

  /// Adds a ball that touches the floor, and is hinged to the one before.
  void add_ball(float x) {
    b2Body* before = world.GetBodyList();
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = {x, 0.45F};
    b2CircleShape circle;
    circle.m_radius = 0.5F;
    b2Body* ball = world.CreateBody(&def);
    ball->CreateFixture(&circle, 1);
    b2RevoluteJointDef hinge;
    hinge.Initialize(before, ball, def.position);
    world.CreateJoint(&hinge);
  }

  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    contact->SetTangentSpeed(contact->GetTangentSpeed() + 1);
    contact->GetFixtureB()->SetFriction(contact->GetTangentSpeed());
    contact->GetFixtureB()->GetBody()->ApplyLinearImpulseToCenter({0.01F, 0}, true);
  }

  bool ShouldCollide(b2Fixture* /*a*/, b2Fixture* b) override {
    b->Refilter();
    return ++questions_ % 3 != 0;
  }

  b2World world{{0, -10}};

 private:
  int questions_ = 0;
};

}  // namespace

const std::string_view busy_scenario = R"(ticks = 6
input = [
  {tick = 0, do = "fling", body = "crate", impulse = [1, 2]},
  {tick = 0, do = "spawn_ball", position = [0, 2], radius = 0.5},
  {tick = 1, do = "freeze", body = 1},
  {tick = 2, do = "unfreeze", body = 1},
  {tick = 5, do = "switch_preset", preset = "bullets"}]
random = [{do = "fling", from = 1, every = 2, strength = 3}]
[[body]]
type = "static"
fixture = [{circle = 1}]
[[body]]
name = "crate"
type = "dynamic"
position = [0, 1.4]
fixture = [{circle = 0.5}]
)";

const std::string_view sample_level = R"({"gravity": {"x": 0, "y": "C1200000"}, "allowSleep": true,
"stepsPerSecond": 60, "velocityIterations": 8, "positionIterations": 3, "continuousPhysics": true,
"body": [
 {"fixture": [{"chain": {"vertices": {"x": [-5, 0, 5], "y": [0, 0, 0]}}},
              {"edge": {"vertex1": {"x": 5, "y": 0}, "vertex2": {"x": 5, "y": 4}}}]},
 {"name": "ball", "type": 2, "awake": true, "bullet": true, "position": {"x": 1, "y": 0.4},
  "linearVelocity": {"x": 3, "y": 0}, "massData-mass": 2, "massData-I": 1,
  "fixture": [{"density": 1, "friction": 0.2, "circle": {"center": 0, "radius": 0.5}}]},
 {"type": 2, "awake": true, "angle": 0.1, "fixture": [{"density": 1, "filter-groupIndex": 1,
  "polygon": {"vertices": {"x": [0, 1, 1, 0], "y": [0, 0, 1, 1]}}}]}],
"joint": [
 {"type": "revolute", "bodyB": 1, "enableLimit": true, "lowerLimit": -1, "upperLimit": 1},
 {"type": "prismatic", "bodyB": 2, "localAxisA": {"x": 1, "y": 0}, "maxMotorForce": 5},
 {"type": "gear", "bodyA": 1, "bodyB": 2, "joint1": 0, "joint2": 1, "ratio": 2},
 {"type": "distance", "bodyA": 1, "bodyB": 2, "length": 1, "frequency": 4, "dampingRatio": 0.5},
 {"type": "rope", "bodyB": 2, "maxLength": 3}, {"type": "weld", "bodyB": 2, "refAngle": 0},
 {"type": "wheel", "bodyB": 1, "localAxisA": {"x": 0, "y": 1}, "springFrequency": 4},
 {"type": "friction", "bodyB": 1, "maxForce": 1}, {"type": "motor", "bodyB": 2, "maxTorque": 1},
 {"type": "pulley", "bodyA": 1, "bodyB": 2, "groundAnchorA": {"x": 1, "y": 5},
  "groundAnchorB": {"x": 0, "y": 5}, "lengthA": 4, "lengthB": 4, "ratio": 1},
 {"type": "mouse", "bodyB": 1, "anchorB": {"x": 3}, "target": {"x": 4}, "frequency": 1}]})";

Result<> record_game(const std::string& path) {
  SampleGame game;
  for (const float x : {-2.0F, -1.2F, -0.4F}) game.add_ball(x);
  Recorder recorder(game.world, path, {.keyframe_interval = steps});
  for (Tick tick = 0; tick < 2 * steps - 1; ++tick) {
    if (tick % 3 == 1) game.add_ball(0.3F * static_cast<float>(tick));
    if (tick % 3 == 2) game.world.DestroyBody(game.world.GetBodyList()->GetNext());
    recorder.step(1.0F / 60, 8, 3);
  }
  return recorder.close();
}

Result<> record_ring(const std::string& path) {
  struct Rolling final : Game {
    void update(Tick tick) override {
      if (tick % 3 != 2) game.add_ball(0.3F * static_cast<float>(tick));
      recorder->attach(bytes_of(tick));
      for (Tick step = 0; step < tick % 3; ++step) recorder->step(1.0F / 60, 8, 3);
      game.world.GetBodyList()->GetUserData().pointer = tick;
      if (tick % 3 == 2) game.world.DestroyBody(game.world.GetBodyList());
    }
    void save(std::vector<std::byte>& blob) override { blob.resize(game.world.GetBodyCount()); }

    SampleGame game;
    Recorder* recorder = nullptr;
  } rolling;
  Rollback ring(rolling.game.world, rolling, {.window_ticks = 2});
  Recorder recorder(
      ring, path, {.keyframe_interval = steps, .name_body = [](const b2Body&) { return "ball"; }});
  rolling.recorder = &recorder;
  while (ring.tick() < steps + 1) RWD_TRY(ring.advance());
  RWD_TRY(ring.reset(ring.snapshot(ring.tick()), steps + 3));
  while (ring.tick() < 2 * steps + 1) RWD_TRY(ring.advance());
  return recorder.close();
}

Result<> play(const Scenario& scenario) {
  RWD_LET(simulation, Simulation::start(scenario.scene));
  for (Input input; simulation.tick() < steps;) {
    input_at(scenario, simulation.tick(), input);
    RWD_TRY(simulation.advance(input));
  }
  return {};
}

}  // namespace rwd::fuzz

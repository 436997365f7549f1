// Writes the recordings of tests/data/box2d3, and a snapshot for the corpus, into the current
// folder. They are for the tests that have no Box2D 3. Each recording is `plain.rwd` but for what
// its name says.

#include <fstream>

#include "box2d3/chaos.h"
#include "box2d3/snapshot/snapshot_content.h"

namespace rwd::test {
namespace {

b2BodyId add_named(b2WorldId world, const char* name, b2Vec2 position,
                   b2BodyType type = b2_dynamicBody) {
  const b2BodyId body = add_box(world, position, type);
  std::array<char, 32> padded{};  // Box2D reads them all.
  std::string_view(name).copy(padded.data(), padded.size() - 1);
  b2Body_SetName(body, padded.data());
  return body;
}

b2WorldDef world_def(bool has_workers) {
  b2WorldDef def = b2DefaultWorldDef();
  if (!has_workers) return def;
  def.workerCount = 4;
  def.enqueueTask = [](b2TaskCallback* task, int count, int, void* context, void*) -> void* {
    task(0, count, 0, context);
    return nullptr;
  };
  def.finishTask = [](void*, void*) {};
  return def;
}

b2JointId add_hinge(b2WorldId world, b2BodyId ground) {
  b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
  def.bodyIdA = ground;
  def.localAnchorA = {-5, 3.5F};
  def.bodyIdB = add_named(world, "mill", {-5, 3});
  def.enableMotor = true;
  def.maxMotorTorque = 10;
  return b2CreateRevoluteJoint(world, &def);
}

void record(const std::string& name) {
  const auto has = [&](const char* trait) { return name.find(trait) != std::string::npos; };
  const World3 world(world_def(has("workers")));
  if (has("gravity")) b2World_SetGravity(world.id, {0, -9});
  const b2BodyId ground = add_named(world.id, "ground", {0, -0.5F}, b2_staticBody);
  const b2BodyId sled = add_named(world.id, "sled", {0, 0.5F});
  b2Body_SetLinearVelocity(sled, {6, 0});
  b2Shape_EnablePreSolveEvents(shape_of(sled), true);
  const b2JointId hinge = add_hinge(world.id, ground);
  Recorder recorder(world.id, name + ".rwd", {.keyframe_interval = 16});
  b2BodyId confetti{};
  for (Tick tick = 0; tick < 40; ++tick) {
    if (tick == 3 && has("confetti")) confetti = add_named(world.id, "confetti", {50, 50});
    if (tick == 5) add_named(world.id, "a name that Box2D cuts short: \u00e9", {10, 2});
    if (tick == 8 && has("confetti")) b2DestroyBody(confetti);
    if (tick == 20 && has("friction")) b2Shape_SetFriction(shape_of(ground), 0.1F);
    if (tick == 20 && has("motor")) b2RevoluteJoint_SetMotorSpeed(hinge, 1);
    if (tick == 20 && has("dormant")) b2Body_SetAngularDamping(ground, 1);
    if (tick == 20 && has("sleep")) b2Body_SetAwake(sled, false);
    if (tick == 20 && has("fixed-rotation")) b2Body_SetFixedRotation(sled, true);
    if (tick == 20 && has("replaced")) {
      b2DestroyBody(sled);
      add_named(world.id, "newcomer", {0, 5});
    }
    if (tick == 30 && has("kick")) b2Body_ApplyLinearImpulseToCenter(sled, {0, 1}, true);
    if (tick == 20 && has("callback"))
      b2World_SetPreSolveCallback(
          world.id, [](b2ShapeId, b2ShapeId, b2Manifold*, void*) { return false; }, nullptr);
    recorder.step(1.0F / 60, tick == 20 && has("sub-steps") ? 8 : 4);
  }
  must(recorder.close());
}

bool has_rows_of_every_kind(const Snapshot& snapshot) {
  const box2d3::State state = SnapshotContent::of(snapshot).image.to_state();
  bool has_all = true;
  box2d3::for_each_kind(
      [&](box2d3::Kind, auto member) { has_all = has_all && !(state.rows.*member).empty(); });
  return has_all;
}

void write_busy_snapshot() {
  for (std::uint32_t seed = 0;; ++seed) {
    const World3 world;
    Chaos game(world.id, seed);
    for (Tick tick = 0; tick < 1000; ++tick) {
      game.update(tick);
      if (!has_rows_of_every_kind(game.snapshot())) continue;
      const std::vector<std::byte> bytes = must(game.snapshot().to_bytes());
      std::ofstream("box2d3.snapshot", std::ios::binary)
          .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
      return;
    }
  }
}

}  // namespace
}  // namespace rwd::test

int main() {
  for (const char* name :
       {"plain", "gravity", "friction", "motor", "dormant", "dormant-kick", "sub-steps", "callback",
        "callback-workers", "confetti", "confetti-friction", "sleep", "fixed-rotation", "replaced"})
    rwd::test::record(name);
  rwd::test::write_busy_snapshot();
}

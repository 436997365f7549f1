#include <gmock/gmock.h>

#include "box2d3/chaos.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

/// Guesses wrong, rewinds and resimulates at random, and must end each round as a plain run does.
void check_ring(std::uint32_t seed, bool fixed_scenery) {
  const World3 plain_world;
  Chaos plain(plain_world.id, seed, !fixed_scenery);
  std::vector checksums{plain.snapshot().checksum()};
  const World3 world;
  Chaos game(world.id, seed, !fixed_scenery);
  Rollback ring(world.id, game, {.window_ticks = 10, .fixed_scenery = fixed_scenery});
  std::mt19937 random(seed);
  while (ring.tick() < 450) {
    const Tick from = ring.tick();
    const bool guesses = random() % 2 == 0;
    game.seed = guesses ? seed + 1000 : seed;
    for (Tick end = from + 1 + random() % 8; ring.tick() < end;) {
      plain.update(ring.tick());
      checksums.push_back(plain.snapshot().checksum());
      must(ring.advance());
    }
    game.seed = seed;
    if (guesses) must(ring.resimulate_from(from));
    const Tick now = ring.tick();
    const Tick past = ring.oldest_tick() + random() % (now - ring.oldest_tick() + 1);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", ticks " << past << " and " << now);
    ASSERT_EQ(outcome(compare(ring.snapshot(now), plain.snapshot())), "ok");
    ASSERT_EQ(must(ring.checksum(past)), checksums[past]);
    ASSERT_EQ(must(ring.digest(past)), ring.snapshot(past).digest());
    if (random() % 2 == 0) {
      must(ring.rewind_to(past));
      ASSERT_EQ(game.snapshot().checksum(), checksums[past]);
      must(ring.rewind_to(now));
    }
    if (random() % 3 == 0) must(ring.sync_test(4));
    ASSERT_EQ(game.observe(), plain.observe());
  }
}

TEST(Ring3, EndsEachRollbackAsAPlainRunDoes) {
  for (std::uint32_t seed = 0; seed < seed_count(6) && !HasFailure(); ++seed)
    check_ring(seed, false);
}

TEST(Ring3, DoesSoWithFixedSceneryToo) {
  for (std::uint32_t seed = 0; seed < seed_count(6) && !HasFailure(); ++seed)
    check_ring(seed, true);
}

TEST(Ring3, TakesAPeersSnapshotAndGoesOnInSync) {
  const World3 host_world;
  const World3 guest_world;
  Chaos host(host_world.id, 1);
  Chaos guest(guest_world.id, 1);
  Rollback ring(guest_world.id, guest, {});
  for (Tick tick = 0; tick < 200; ++tick) host.update(tick);
  must(ring.advance());
  must(ring.reset(Snapshot::from_bytes(must(host.snapshot().to_bytes())), 200));
  while (ring.tick() < 300) {
    host.update(ring.tick());
    must(ring.advance());
    must(ring.sync_test(3));
  }
  EXPECT_EQ(must(ring.checksum(300)), host.snapshot().checksum());
}

class SmallRing3 : public testing::Test {
 protected:
  /// Of a game that does `edit` only the first time that it makes tick 3.
  std::string sync_test_of(const std::function<void()>& edit, RollbackOptions options = {}) {
    bool has_edited = false;
    Play game([&](Tick tick) {
      if (tick == 2 && !std::exchange(has_edited, true)) edit();
      world.step();
    });
    Rollback ring(world.id, game, options);
    while (ring.tick() < 5) must(ring.advance());
    return outcome(ring.sync_test(4));
  }

  World3 world;
  b2BodyId ground = add_box(world.id, {0, -0.5F}, b2_staticBody);
  b2BodyId box = add_box(world.id, {0, 3}, b2_dynamicBody, 42);
};

TEST_F(SmallRing3, NamesABodysField) {
  EXPECT_THAT(sync_test_of([&] { b2Body_SetAngularDamping(box, 0.5F); }),
              HasSubstr("tick 3 came out differently after a rollback, in body 2 "
                        "angular_damping: 0.5 against 0.0"));
}

TEST_F(SmallRing3, NamesAShapesField) {
  EXPECT_THAT(sync_test_of([&] { b2Shape_SetFriction(shape_of(ground), 0.25F); }),
              HasSubstr("body 1 shapes[1].friction: 0.25 against 0.6"));
}

TEST_F(SmallRing3, NamesAJointsField) {
  b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
  def.bodyIdA = ground;
  def.bodyIdB = box;
  const b2JointId joint = b2CreateRevoluteJoint(world.id, &def);
  EXPECT_THAT(sync_test_of([&] { b2RevoluteJoint_SetMotorSpeed(joint, 2); }),
              HasSubstr("joint 1 revolute.motor_speed: 2.0 against 0.0"));
}

TEST_F(SmallRing3, NoticesUserDataThatLoadDoesNotPutBack) {
  EXPECT_THAT(sync_test_of([&] { b2Body_SetUserData(box, as_user_data(7)); }),
              HasSubstr("`load` did not put it back"));
}

TEST_F(SmallRing3, NoticesAnEditOfFixedScenery) {
  EXPECT_THAT(
      sync_test_of([&] { b2Shape_SetFriction(shape_of(ground), 0.25F); }, {.fixed_scenery = true}),
      HasSubstr("has changed body 1 shapes[1].friction"));
}

TEST_F(SmallRing3, RefusesToLoseAnEditBetweenUpdates) {
  Play game([&](Tick) { world.step(); });
  Rollback ring(world.id, game, {});
  must(ring.advance());
  b2Body_SetGravityScale(box, 2);
  must(ring.advance());
  EXPECT_THAT(outcome(ring.resimulate_from(0)),
              testing::AllOf(HasSubstr("usage"), HasSubstr("gravity_scale")));
}

TEST_F(SmallRing3, RefusesToLoseANameThatWasSetBetweenUpdates) {
  Play game([&](Tick) { world.step(); });
  Rollback ring(world.id, game, {});
  must(ring.advance());
  b2Body_SetName(box, "a name that is as long as Box2D reads");
  must(ring.advance());
  EXPECT_THAT(outcome(ring.sync_test(2)),
              testing::AllOf(HasSubstr("usage"), HasSubstr("body 2 name")));
}

TEST_F(SmallRing3, NoticesNewUserDataOnFixedScenery) {
  EXPECT_THAT(
      sync_test_of([&] { b2Body_SetUserData(ground, as_user_data(7)); }, {.fixed_scenery = true}),
      HasSubstr("has changed body 1 user_data"));
}

/// Its `load` gives every body new user data, as a game does that makes its entities anew.
class FixedScenery3 : public SmallRing3, public Game {
 protected:
  void update(Tick tick) override {
    if (tick == 4) edit();
    world.step();
  }

  void load(std::span<const std::byte> /*blob*/, const Changes& changes) override {
    if (!changes.bodies.revived.empty()) return;
    for (const b2BodyId body : {ground, box}) b2Body_SetUserData(body, as_user_data(9));
  }

  /// The ring must follow the edit, and take it back.
  void check_allows(const std::function<void()>& allowed) {
    edit = allowed;
    while (ring.tick() < 3) must(ring.advance());
    const Snapshot before = capture(world.id);
    while (ring.tick() < 7) must(ring.advance());
    EXPECT_EQ(outcome(compare(ring.snapshot(7), capture(world.id))), "ok");
    must(ring.rewind_to(3));
    EXPECT_EQ(outcome(compare(before, capture(world.id))), "ok");
  }

  std::function<void()> edit = [] {};
  Rollback ring{world.id, *this, {.fixed_scenery = true}};
};

TEST_F(FixedScenery3, AllowsASensorThatIsReplacedInItsPlace) {
  b2ShapeDef def = b2DefaultShapeDef();
  def.isSensor = true;
  const b2Circle circle{{9, 9}, 1};
  const b2ShapeId sensor = b2CreateCircleShape(ground, &def, &circle);
  const b2ShapeDef solid = b2DefaultShapeDef();
  b2CreateCircleShape(ground, &solid, &circle);
  check_allows([&] {
    b2DestroyShape(sensor, false);
    b2CreateCircleShape(ground, &def, &circle);
  });
}

TEST_F(FixedScenery3, AllowsRebuildsOfTheStaticTree) {
  for (int tile = 0; tile < 40; ++tile)
    add_box(world.id, {static_cast<float>(tile * 7 % 40), -9}, b2_staticBody);
  b2World_RebuildStaticTree(world.id);
  add_box(world.id, {3, -20}, b2_staticBody);
  check_allows([&] { b2World_RebuildStaticTree(world.id); });
}

TEST_F(FixedScenery3, AllowsSettersOfABodyThatHasNoShape) {
  const b2BodyDef def = b2DefaultBodyDef();
  const b2BodyId bare = b2CreateBody(world.id, &def);
  check_allows([&] { b2Body_SetTransform(bare, {1, 2}, b2Rot_identity); });
}

TEST_F(FixedScenery3, RevivesSceneryWithTheUserDataThatLoadGaveIt) {
  edit = [&] { b2DestroyBody(ground); };
  while (ring.tick() < 3) must(ring.advance());
  must(ring.resimulate_from(2));
  while (ring.tick() < 6) must(ring.advance());
  must(ring.rewind_to(4));
  EXPECT_EQ(b2Body_GetUserData(ground), as_user_data(9));
}

TEST_F(FixedScenery3, MoveEventsHaveTheUserDataThatLoadHasSet) {
  while (ring.tick() < 3) must(ring.advance());
  must(ring.rewind_to(2));
  EXPECT_EQ(b2World_GetBodyEvents(world.id).moveEvents[0].userData, as_user_data(9));
}

TEST(Ring3, RefusesSeveralWorkersUnlessTheGameInsists) {
  b2WorldDef def = b2DefaultWorldDef();
  def.workerCount = 2;
  def.enqueueTask = [](b2TaskCallback* task, int count, int, void* context, void*) -> void* {
    task(0, count, 0, context);
    return nullptr;
  };
  def.finishTask = [](void*, void*) {};
  const World3 world(def);
  Play game([&](Tick) { world.step(); });
  EXPECT_THAT(outcome(Rollback(world.id, game, {}).advance()),
              HasSubstr("usage: the world has 2 workers"));
  EXPECT_EQ(outcome(Rollback(world.id, game, {.allow_workers = true}).advance()), "ok");
}

}  // namespace
}  // namespace rwd::test

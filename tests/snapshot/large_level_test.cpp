// The ring and the recorder look only at what has changed. Here that is checked against full
// captures, on a level that is mostly tiles and sleepers and is edited at random.

#include "support/large_level.h"

#include <map>

#include "box2d2/identity/serial.h"
#include "box2d2/identity/tracker.h"
#include "box2d2/live/world_tag.h"
#include "run/float_mode.h"

#include "allocation_count.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class LargeLevelProperty : public testing::TestWithParam<int> {};

TEST_P(LargeLevelProperty, EachTickOfTheRingEqualsAFullCapture) {
  LargeLevel game(GetParam());
  LargeLevel plain(GetParam());
  Rollback ring(game.world, game, {.fixed_scenery = game.keeps_promise});
  std::vector<Snapshot> expected{capture(plain.world)};
  Random random(GetParam(), 1);
  for (Tick tick = 1; tick <= 120; ++tick) {
    SCOPED_TRACE(tick);
    plain.update(tick - 1);
    expected.push_back(capture(plain.world));
    game.mispredicts = random.below(4) == 0;
    must(ring.advance());
    ASSERT_EQ(outcome(compare(ring.snapshot(tick), capture(game.world))), "ok");
    if (std::exchange(game.mispredicts, false) || random.below(4) == 0) {
      const Tick from = std::max<Tick>(ring.oldest_tick(), tick - 1 - random.below(8));
      if (random.below(3) == 0) game.edit(random);  // The rewind drops it.
      must(ring.rewind_to(from));
      ASSERT_EQ(outcome(compare(capture(game.world), expected[from])), "ok");
      while (ring.tick() < tick) must(ring.advance());
    }
    const Tick earlier = std::max<Tick>(ring.oldest_tick(), tick - random.below(9));
    for (const Tick at : {tick, earlier}) {
      ASSERT_EQ(must(ring.checksum(at)), expected[at].checksum())
          << outcome(compare(ring.snapshot(at), expected[at]));
      ASSERT_EQ(must(ring.digest(at)), expected[at].digest());
    }
    if (tick % 16 == 0) {
      ASSERT_EQ(outcome(ring.sync_test(8)), "ok");
    }
  }
}

template <class T>
std::vector<Id> listed(const Register<T>& objects) {
  std::vector<Id> all;
  for (const auto& [id, object] : objects.entries()) all.push_back(objects.id_of(object).value());
  return all;
}

TEST_P(LargeLevelProperty, IdentifyingOnlyTheYoungGivesTheIdsOfAFullSurvey) {
  LargeLevel game(GetParam());
  LargeLevel twin(GetParam());
  Tracker quick;
  Tracker full;
  for (Tick tick = 0; tick < 120; ++tick) {
    game.update(tick);
    twin.update(tick);
    quick.identify(game.world);
    ++tag_of(twin.world).forgotten;
    full.identify(twin.world);
    ASSERT_EQ(listed(quick.ids().bodies), listed(full.ids().bodies)) << tick;
    ASSERT_EQ(listed(quick.ids().fixtures), listed(full.ids().fixtures)) << tick;
    ASSERT_EQ(listed(quick.ids().joints), listed(full.ids().joints)) << tick;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, LargeLevelProperty, testing::Range(0, 12));

/// Seed 1 promises fixed scenery.
struct QuietLevel : LargeLevel {
  QuietLevel() : LargeLevel(1) { edits_a_tick = 0; }
  Rollback ring{world, *this, {.fixed_scenery = true}};
};

TEST(FixedScenery, TheSyncTestNamesAnEditOfAStaticBody) {
  const float m = b2_lengthUnitsPerMeter;
  const std::map<std::string, std::function<void(b2Body&)>> edits{
      {"fixtures[0].friction", [](b2Body& tile) { tile.GetFixtureList()->SetFriction(0.9F); }},
      {"position.y",
       [&](b2Body& tile) { tile.SetTransform(tile.GetPosition() + b2Vec2(0, -9 * m), 0); }},
      {"enabled", [](b2Body& tile) { tile.SetEnabled(false); }},
      {"type", [](b2Body& tile) { tile.SetType(b2_kinematicBody); }}};
  for (const auto& [field, edit] : edits) {
    QuietLevel game;
    for (int i = 0; i < 5; ++i) must(game.ring.advance());
    must(game.ring.sync_test(4));
    edit(*game.last_tile);
    must(game.ring.advance());
    const char* blamed = fixtures_carry_serials ? "fixed_scenery" : "tick 6";
    EXPECT_THAT(outcome(game.ring.sync_test(4)),
                testing::AllOf(HasSubstr("diverged"), HasSubstr(field), HasSubstr(blamed)));
  }
}

/// The next tick must be saved as it is, and a rollback must undo it.
void expect_seen(QuietLevel& game, const std::function<void()>& change) {
  for (int i = 0; i < 5; ++i) must(game.ring.advance());
  const Snapshot before = capture(game.world);
  game.step = [&](float time_step) {
    change();
    game.world.Step(time_step, 8, 3);
  };
  must(game.ring.advance());
  game.step = [&](float time_step) { game.world.Step(time_step, 8, 3); };
  EXPECT_EQ(outcome(compare(game.ring.snapshot(6), capture(game.world))), "ok");
  must(game.ring.rewind_to(5));
  EXPECT_EQ(outcome(compare(capture(game.world), before)), "ok");
}

TEST(FixedScenery, ATileThatIsReplacedAtItsOwnAddressIsSeen) {
  QuietLevel game;
  expect_seen(game, [&] {
    b2Fixture* tile = game.last_tile->GetFixtureList();
    const b2PolygonShape box = *static_cast<b2PolygonShape*>(tile->GetShape());
    if (!fixtures_carry_serials) game.ring.forget(tile);
    game.last_tile->DestroyFixture(tile);
    EXPECT_EQ(game.last_tile->CreateFixture(&box, 7), tile);
  });
  EXPECT_EQ(outcome(game.ring.sync_test(4)), "ok");
}

TEST(FixedScenery, ABodyMayBeSetUpUntilItHasAFixture) {
  QuietLevel game;
  const b2BodyDef def;
  b2Body* const post = game.world.CreateBody(&def);
  for (int i = 0; i < 2; ++i) must(game.ring.advance());
  post->SetTransform({0, 9}, 0);
  must(game.ring.advance());
  EXPECT_EQ(must(game.ring.checksum(3)), capture(game.world).checksum());
  post->SetTransform({0, 8}, 0);
  post->CreateFixture(game.last_tile->GetFixtureList()->GetShape(), 0);
  must(game.ring.advance());
  EXPECT_EQ(outcome(game.ring.sync_test(1)), "ok");
}

TEST(SceneryBytes, AnyEditOfATileIsSeenWithoutThePromise) {
  const std::vector<std::function<void(b2Body&)>> edits{
      [](b2Body& tile) { tile.GetFixtureList()->SetFriction(0.9F); },
      [](b2Body& tile) { tile.GetFixtureList()->GetShape()->m_radius *= 2; },
      [](b2Body& tile) { tile.SetBullet(true); },
      [](b2Body& tile) { tile.GetWorld()->DestroyBody(&tile); },
      [](b2Body& tile) { tile.GetWorld()->ShiftOrigin({1, 0}); }};
  for (const auto& edit : edits) {
    LargeLevel game(0);
    game.edits_a_tick = 0;
    Rollback ring(game.world, game, {});
    for (int i = 0; i < 5; ++i) must(ring.advance());
    const Snapshot before = capture(game.world);
    game.step = [&](float /*time_step*/) { edit(*game.last_tile); };
    must(ring.advance());
    EXPECT_EQ(outcome(compare(ring.snapshot(6), capture(game.world))), "ok");
    must(ring.rewind_to(5));
    EXPECT_EQ(outcome(compare(capture(game.world), before)), "ok");
  }
}

TEST(QuickRestore, PutsAGearBackOnItsJoints) {
  QuietLevel game;
  b2Body* wheel = game.world.GetBodyList();
  const auto hinge = [&](b2Body* body) {
    b2RevoluteJointDef def;
    def.Initialize(game.last_tile, body, body->GetPosition());
    return game.world.CreateJoint(&def);
  };
  b2GearJointDef def;
  b2Joint* const spare = hinge(def.bodyA = wheel);
  b2Joint* const first = def.joint1 = hinge(wheel);
  def.joint2 = hinge(def.bodyB = wheel->GetNext()->GetNext());
  game.world.CreateJoint(&def);
  expect_seen(game, [&] {
    game.world.DestroyJoint(game.world.GetJointList());
    def.joint1 = spare;
    game.world.CreateJoint(&def);
  });
  EXPECT_EQ(static_cast<b2GearJoint*>(game.world.GetJointList())->GetJoint1(), first);
}

TEST(FixedScenery, ANaNThatAStepSpreadsToItIsSeen) {
  QuietLevel game;
  game.world.SetContinuousPhysics(false);
  expect_seen(game, [&] {
    b2Body* sleeper = game.world.GetBodyList()->GetNext()->GetNext();
    sleeper->SetAwake(true);
    sleeper->SetGravityScale(NAN);
  });
}

TEST(FixedScenery, WhatAnotherRoundingDoesToItIsSeen) {
  QuietLevel game;
  const ScopedFloatMode downward({.rounding = Rounding::Downward});
  expect_seen(game, [&] { game.world.GetBodyList()->GetNext()->GetNext()->SetAwake(true); });
}

void expect_no_allocation_after(int warm_up_frames, QuietLevel& game) {
  const auto play = [&](int frames) {
    for (int i = 0; i < frames; ++i) {
      must(game.ring.advance());
      must(game.ring.resimulate_from(game.ring.oldest_tick()));
      must(game.ring.checksum(game.ring.oldest_tick()));
    }
  };
  play(warm_up_frames);
  const std::uint64_t before = allocation_count();
  play(60);
  EXPECT_EQ(allocation_count() - before, 0U);
}

TEST(FixedScenery, AWarmRingAllocatesNothing) {
  QuietLevel game;
  expect_no_allocation_after(130, game);
}

TEST(FixedScenery, AWarmRingAllocatesNothingWhileBulletsComeAndGo) {
  QuietLevel game;
  game.shoots = true;
  // Ticks grow busier for as long as the bullets find sleepers to wake.
  expect_no_allocation_after(240, game);
}

}  // namespace
}  // namespace rwd::test

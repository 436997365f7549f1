#include "support/chaos.h"
#include "support/yard.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Buffer bytes_now(b2World& world) { return must(capture(world).to_bytes()); }

TEST(Snapshot, KeepsSurvivorsAndTellsWhatWentAndCameBack) {
  Yard yard;
  b2Joint* hinge = yard.join(yard.balls[2], yard.balls[3], 55);
  yard.step(50);
  const Snapshot saved = capture(yard.world);
  yard.world.DestroyBody(yard.balls[3]);
  const b2Body* newcomer = yard.add_ball({5, 5}, 999);
  ASSERT_EQ(newcomer, yard.balls[3]);
  yard.balls[5]->GetUserData().pointer = 7;
  yard.step(20);

  const Changes changes = must(restore(yard.world, saved));
  ASSERT_EQ(changes.bodies.destroyed.size(), 1U);
  EXPECT_EQ(changes.bodies.destroyed[0].user_data, 999U);
  ASSERT_EQ(changes.bodies.revived.size(), 1U);
  EXPECT_EQ(changes.bodies.revived[0].was, yard.balls[3]);
  EXPECT_EQ(changes.bodies.revived[0].object->GetUserData().pointer, 103U);
  EXPECT_EQ(changes.fixtures.revived.at(0).object->GetUserData().pointer, 103U);
  EXPECT_EQ(changes.joints.revived.at(0).was, hinge);
  EXPECT_EQ(changes.joints.revived.at(0).object->GetUserData().pointer, 55U);
  EXPECT_EQ(yard.balls[5]->GetUserData().pointer, 7U);
  EXPECT_EQ(capture(yard.world).digest(), saved.digest());
  EXPECT_THAT(must(restore(yard.world, saved)).bodies.revived, IsEmpty());
}

TEST(Snapshot, BodiesRevivedAtEachOthersAddressesAreNotSwapped) {
  Yard yard(3);
  const Snapshot first = capture(yard.world);
  yard.step();
  const Snapshot second = capture(yard.world);
  yard.world.DestroyBody(yard.balls[0]);
  yard.world.DestroyBody(yard.balls[1]);
  must(restore(yard.world, first));
  must(restore(yard.world, second));
  EXPECT_TRUE(bytes_now(yard.world) == must(second.to_bytes()));
}

TEST(Snapshot, CallsNoListenerAndEventsThenComeInTheSameOrder) {
  Yard yard;
  std::vector<std::uintptr_t> heard;
  yard.on_begin = yard.on_end = [&](b2Contact& contact) {
    heard.push_back(contact.GetFixtureB()->GetUserData().pointer);
  };
  yard.step(30);
  const Snapshot saved = capture(yard.world);
  heard.clear();
  yard.step(90);
  const std::vector<std::uintptr_t> first = std::exchange(heard, {});
  must(restore(yard.world, saved));
  EXPECT_THAT(heard, IsEmpty());
  yard.step(90);
  EXPECT_GT(first.size(), 10U);
  EXPECT_EQ(heard, first);
}

TEST(Snapshot, RestoresInAnyOrderWhileTheWorldChurns) {
  for (int seed = 1; seed <= 6; ++seed) {
    Chaos chaos(seed);
    chaos.populate();
    b2World& world = chaos.world;
    std::vector<Snapshot> saved;
    for (int tick = 0; tick < 150; ++tick) {
      chaos.step(tick);
      chaos.edit(tick);
      if (tick % 15 == 0) saved.push_back(capture(world));
    }
    world.SetContactListener(nullptr);
    for (Random random(seed); random.below(30) != 0;) {
      const Snapshot& wanted = saved[random.below(saved.size())];
      must(restore(world, wanted));
      ASSERT_TRUE(bytes_now(world) == must(wanted.to_bytes()));
      world.Step(1.0F / 60, 8, 3);
    }
  }
}

TEST(Snapshot, LoadsIntoAnEmptyWorldWithItsBlob) {
  Yard yard;
  yard.step(40);
  const Snapshot loaded =
      Snapshot::from_bytes(must(capture(yard.world, bytes_of(std::uint16_t{0x0201})).to_bytes()));
  EXPECT_THAT(loaded.blob(), testing::ElementsAre(std::byte{1}, std::byte{2}));
  b2World world({0, 0});
  EXPECT_EQ(must(restore(world, loaded)).bodies.revived.at(1).user_data, 100U);
  Yard twin;
  twin.step(140);
  for (int i = 0; i < 100; ++i) world.Step(1.0F / 60, 8, 3);
  EXPECT_TRUE(bytes_now(world) == bytes_now(twin.world));
}

TEST(Snapshot, ANewWorldAtADeletedWorldsAddressIsAnother) {
  std::optional<Yard> yard(std::in_place);
  yard->step(30);
  const Snapshot saved = capture(yard->world);
  yard.emplace();
  const Changes changes = must(restore(yard->world, saved));
  EXPECT_EQ(changes.bodies.destroyed.size(), 13U);
  EXPECT_EQ(changes.bodies.revived.size(), 13U);
  EXPECT_EQ(capture(yard->world).digest(), saved.digest());
}

TEST(Snapshot, ACopyKnowsWhatTheOriginalRevived) {
  Yard yard(3);
  const Snapshot saved = capture(yard.world);
  yard.world.DestroyBody(yard.balls[0]);
  yard.world.DestroyBody(yard.balls[1]);
  must(restore(yard.world, saved));
  EXPECT_THAT(must(restore(yard.world, Snapshot(saved))).bodies.revived, IsEmpty());
}

TEST(Snapshot, InsideAStepIsAnErrorThatChangesNothing) {
  Yard yard;
  Yard twin;
  const Snapshot saved = capture(yard.world);
  int calls = 0;
  yard.on_begin = [&](b2Contact&) {
    ++calls;
    EXPECT_EQ(capture(yard.world).error().reason, Reason::Usage);
    EXPECT_THAT(outcome(restore(yard.world, saved)), HasSubstr("inside a step"));
  };
  yard.step(40);
  twin.step(40);
  EXPECT_GT(calls, 0);
  EXPECT_TRUE(bytes_now(yard.world) == bytes_now(twin.world));
}

TEST(Snapshot, DamagedBytesAreAnErrorThatChangesNothing) {
  Yard yard(2);
  const Buffer good = bytes_now(yard.world);
  yard.step(9);
  const Buffer before = bytes_now(yard.world);
  for (std::size_t i = 0; i < good.size(); ++i) {
    Buffer flipped = good;
    flipped[i] ^= std::byte{4};
    ASSERT_THAT(outcome(restore(yard.world, Snapshot::from_bytes(flipped))), StartsWith("damaged"));
    ASSERT_THAT(outcome(restore(yard.world, Snapshot::from_bytes(Bytes(good).first(i)))),
                StartsWith("damaged"));
  }
  EXPECT_THAT(outcome(restore(yard.world, Snapshot())), StartsWith("usage"));
  EXPECT_TRUE(bytes_now(yard.world) == before);
}

}  // namespace
}  // namespace rwd::test

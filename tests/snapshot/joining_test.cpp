#include "base/fail.h"

#include "support/ring_game.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

TEST(Checksum, IsEqualWhateverTheHistoryAndEqualsTheSnapshots) {
  RingGame host;
  RingGame stumbler;
  RingGame joiner;
  host.advance_to(45);
  joiner.join(host, 40);
  for (Tick tick = 50; tick <= 150; tick += 5) {
    host.advance_to(tick);
    stumbler.stumble_to(tick, tick);
    joiner.stumble_to(tick, tick + 1);
    const Snapshot live = capture(host.yard.world, bytes_of(host.score));
    for (RingGame* peer : {&host, &stumbler, &joiner}) {
      ASSERT_EQ(must(peer->ring.checksum(tick)), live.checksum()) << tick;
      ASSERT_EQ(must(peer->ring.digest(tick)), live.digest());
      ASSERT_EQ(peer->ring.snapshot(tick - 3).checksum(), must(host.ring.checksum(tick - 3)));
    }
  }
}

TEST(Checksum, CoversTheBlobAndHiddenStateButNoUserData) {
  Yard yard;
  const Snapshot before = capture(yard.world, bytes_of(48));
  EXPECT_NE(capture(yard.world, bytes_of(148)).checksum(), before.checksum());
  yard.balls[0]->GetUserData().pointer = 7;
  EXPECT_EQ(capture(yard.world, bytes_of(48)).checksum(), before.checksum());
  yard.balls[0]->GetFixtureList()->SetFriction(0.9F);
  EXPECT_NE(capture(yard.world, bytes_of(48)).checksum(), before.checksum());
  EXPECT_EQ(capture(yard.world).digest(), before.digest());
}

TEST(CompareSnapshots, GivesTheFactsOfTheSyncTest) {
  Yard yard;
  const Snapshot a = capture(yard.world, bytes_of(48));
  EXPECT_EQ(outcome(compare(a, a)), "ok");
  EXPECT_THAT(outcome(compare(a, capture(yard.world, bytes_of(148)))),
              HasSubstr("blob[0]: 48 against 148"));
  yard.balls[2]->SetLinearDamping(0.5F);
  const Result<> result = compare(a, capture(yard.world, bytes_of(48)));
  ASSERT_THAT(outcome(result), HasSubstr("diverged"));
  EXPECT_EQ(value_in(result.error().facts, "field"), "linear_damping");
  EXPECT_EQ(value_in(result.error().facts, "user_data"), "102");
  EXPECT_THAT(outcome(compare(a, Snapshot())), HasSubstr("usage: the snapshot is empty"));
}

TEST(CompareSnapshots, NamesAMissingBodyAndNotThoseAfterIt) {
  Yard yard;
  const Snapshot a = capture(yard.world);
  yard.world.DestroyBody(yard.balls[4]);
  const Result<> result = compare(a, capture(yard.world));
  ASSERT_THAT(outcome(result), HasSubstr("body 5 exists: true against false"));
  EXPECT_EQ(value_in(result.error().facts, "user_data"), "104");
}

TEST(Joining, EmptyOptionsAreTheDefaults) {
  RingGame game;
  Rollback ring(game.yard.world, game, {});
  for (int i = 0; i < 10; ++i) must(ring.advance());
  EXPECT_EQ(ring.oldest_tick(), 2);
}

TEST(Joining, ASnapshotOfThePastLeavesTheWorldAlone) {
  RingGame game;
  game.advance_to(20);
  const Buffer before = must(capture(game.yard.world).to_bytes());
  EXPECT_TRUE(game.ring.snapshot(12));
  EXPECT_THAT(game.ring.snapshot(11).error().message, HasSubstr("ticks 12 to 20"));
  EXPECT_TRUE(must(capture(game.yard.world).to_bytes()) == before);
}

TEST(Joining, AResetStartsTheHistoryAndAFailedOneChangesNothing) {
  RingGame host;
  RingGame guest;
  host.advance_to(30);
  guest.advance_to(9);
  EXPECT_THAT(outcome(guest.ring.reset(Snapshot::from_bytes({}), 28)), HasSubstr("damaged"));
  EXPECT_EQ(guest.ring.tick(), 9);
  EXPECT_EQ(guest.ring.oldest_tick(), 1);
  guest.join(host, 28);
  guest.advance_to(30);
  EXPECT_EQ(guest.score, host.score);
  EXPECT_THAT(outcome(guest.ring.rewind_to(27)), HasSubstr("has started the history there"));
}

TEST(Joining, ARestoreBehindTheRingIsNotUndone) {
  RingGame host;
  RingGame guest;
  guest.ball(100)->SetLinearVelocity({3, 0});
  host.advance_to(10);
  guest.advance_to(10);
  must(restore(guest.yard.world, capture(host.yard.world)));
  guest.score = host.score;
  host.advance_to(12);
  guest.advance_to(12);
  EXPECT_THAT(outcome(guest.ring.resimulate_from(9)), HasSubstr("reset or a restore"));
  must(guest.ring.resimulate_from(10));
  EXPECT_EQ(must(guest.ring.checksum(12)), must(host.ring.checksum(12)));
}

TEST(Joining, LookingAheadAndRestoringThePresentKeepsTheHistory) {
  RingGame game;
  game.advance_to(20);
  const Snapshot present = capture(game.yard.world);
  game.yard.step(30);
  must(restore(game.yard.world, present));
  EXPECT_EQ(outcome(game.ring.sync_test(8)), "ok");
  EXPECT_EQ(game.ring.oldest_tick(), 12);
}

TEST(Resimulating, IsFalseOnceForEachTick) {
  RingGame game;
  std::vector<Tick> heard;
  game.before_step = [&](Tick tick) {
    if (!game.ring.resimulating()) heard.push_back(tick);
  };
  game.advance_to(4);
  must(game.ring.resimulate_from(1));
  must(game.ring.sync_test(3));
  EXPECT_FALSE(game.ring.resimulating());
  must(game.ring.rewind_to(2));
  game.advance_to(5);
  must(game.ring.reset(game.ring.snapshot(3), 3));
  game.advance_to(6);
  EXPECT_THAT(heard, testing::ElementsAre(0, 1, 2, 3, 4, 5));
  const Snapshot slow = game.ring.snapshot(6);
  game.advance_to(20);
  must(game.ring.reset(slow, 6));
  game.advance_to(21);
  EXPECT_EQ(heard.size(), 21U);
}

TEST(SyncTest, ReportsUserDataThatLoadDoesNotPutBack) {
  RingGame game;
  game.before_step = [&](Tick tick) {
    if (tick == 15) game.ball(102)->GetFixtureList()->GetNext()->GetUserData().pointer = 9;
  };
  game.advance_to(15);
  must(game.ring.sync_test(8));
  game.advance_to(16);
  const Result<> result = game.ring.sync_test(8);
  ASSERT_THAT(outcome(result), HasSubstr("`load` did not put it back"));
  EXPECT_EQ(value_in(result.error().facts, "tick"), "16");
  EXPECT_EQ(value_in(result.error().facts, "field"), "fixtures[0].user_data");
}

}  // namespace
}  // namespace rwd::test

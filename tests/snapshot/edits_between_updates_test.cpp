#include "base/fail.h"

#include "support/large_level.h"
#include "support/ring_game.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class EditBetweenUpdates : public testing::Test {
 protected:
  EditBetweenUpdates() { game.advance_to(20); }

  [[nodiscard]] std::uint64_t checksum_now() {
    return capture(game.yard.world, bytes_of(game.score)).checksum();
  }

  RingGame game;
};

TEST_F(EditBetweenUpdates, ACorrectionBelongsToItsTick) {
  must(game.ring.rewind_to(14));
  game.ball(100)->SetTransform({9, 1}, 0);
  game.score = 777;
  const std::uint64_t corrected = checksum_now();
  game.advance_to(20);
  const std::uint64_t present = checksum_now();
  EXPECT_EQ(must(game.ring.checksum(14)), corrected);
  must(game.ring.resimulate_from(14));
  EXPECT_EQ(checksum_now(), present);
  must(game.ring.sync_test(6));
  must(game.ring.rewind_to(14));
  EXPECT_EQ(checksum_now(), corrected);
}

TEST_F(EditBetweenUpdates, IsKeptByARewindToThePresent) {
  game.yard.add_ball({9, 9}, 7);
  const std::uint64_t edited = checksum_now();
  must(game.ring.rewind_to(20));
  EXPECT_EQ(checksum_now(), edited);
}

TEST_F(EditBetweenUpdates, IsNamedByWhatWouldLoseIt) {
  game.yard.add_ball({9, 9}, 7);
  for (const Tick present : {20, 22}) {
    game.advance_to(present);
    const std::uint64_t before = checksum_now();
    for (const Result<>& refused : {game.ring.resimulate_from(19), game.ring.sync_test(8)}) {
      ASSERT_THAT(outcome(refused), HasSubstr("would lose an edit"));
      EXPECT_EQ(refused.error().reason, Reason::Usage);
      EXPECT_EQ(value_in(refused.error().facts, "tick"), "20");
      EXPECT_EQ(value_in(refused.error().facts, "field"), "exists");
      EXPECT_EQ(value_in(refused.error().facts, "user_data"), "7");
    }
    EXPECT_EQ(game.ring.tick(), present);
    EXPECT_EQ(checksum_now(), before);
  }
}

TEST_F(EditBetweenUpdates, OfOnlyTheBlobCountsToo) {
  ++game.score;
  game.advance_to(22);
  EXPECT_THAT(outcome(game.ring.resimulate_from(19)), HasSubstr("at tick 20, in blob[0]"));
}

TEST_F(EditBetweenUpdates, OfOnlyAnIdentityCountsToo) {
  game.ring.forget(game.ball(100));
  game.advance_to(22);
  EXPECT_THAT(outcome(game.ring.resimulate_from(19)), HasSubstr("at tick 20, in forgotten"));
  EXPECT_EQ(outcome(game.ring.resimulate_from(20)), "ok");
}

TEST_F(EditBetweenUpdates, GoesWithARewindAcrossIt) {
  const std::uint64_t unedited = checksum_now();
  game.yard.add_ball({9, 9}, 7);
  game.advance_to(22);
  must(game.ring.rewind_to(18));
  game.advance_to(22);
  EXPECT_EQ(must(game.ring.checksum(20)), unedited);
  EXPECT_EQ(outcome(game.ring.resimulate_from(18)), "ok");
}

TEST_F(EditBetweenUpdates, IsNoneIfItWasUndoneOrIsOfUserData) {
  game.ball(100)->SetGravityScale(2);
  must(game.ring.checksum(20));
  game.ball(100)->SetGravityScale(1);
  game.ball(103)->GetUserData().pointer = 9;
  game.advance_to(22);
  EXPECT_EQ(outcome(game.ring.resimulate_from(18)), "ok");
}

struct StillLevel : LargeLevel {
  StillLevel() : LargeLevel(0) {
    edits_a_tick = 0;
    while (ring.tick() < 5) must(ring.advance());
  }
  Rollback ring{world, *this, {}};
};

TEST(EditOfALargeLevel, IsFoundOnASleeper) {
  StillLevel game;
  game.world.GetBodyList()->GetNext()->GetNext()->SetLinearDamping(3);
  must(game.ring.advance());
  EXPECT_THAT(outcome(game.ring.resimulate_from(3)), HasSubstr("at tick 5, in body"));
}

TEST(EditOfALargeLevel, IsFoundOnATileBeforeARollbackAndAfterARewind) {
  StillLevel game;
  game.last_tile->GetFixtureList()->SetFriction(0.9F);
  EXPECT_THAT(outcome(game.ring.resimulate_from(3)), HasSubstr("fixtures[0].friction"));
  must(game.ring.rewind_to(3));
  game.last_tile->GetFixtureList()->SetFriction(0.8F);
  must(game.ring.advance());
  must(game.ring.resimulate_from(3));
  EXPECT_EQ(game.last_tile->GetFixtureList()->GetFriction(), 0.8F);
}

TEST(EditOfALargeLevel, CountsAsTheNextUpdatesIfItIsMissed) {
  StillLevel game;
  game.last_tile->GetFixtureList()->SetFriction(0.9F);
  must(game.ring.advance());
  EXPECT_EQ(must(game.ring.checksum(6)), capture(game.world).checksum());
  EXPECT_THAT(outcome(game.ring.sync_test(2)),
              testing::AllOf(HasSubstr("diverged: tick 6"), HasSubstr("fixtures[0].friction")));
}

}  // namespace
}  // namespace rwd::test

#include <cstring>

#include "base/fail.h"

#include "allocation_count.h"
#include "support/yard.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

/// Every fourth tick, a bullet replaces the last one.
struct Shooter final : Game {
  void update(Tick tick) override {
    if (tick % 4 == 0) {
      if (bullet != nullptr) yard.world.DestroyBody(bullet);
      bullet = yard.add_ball({-2, 0.6F}, 1);
      bullet->SetLinearVelocity({20 + static_cast<float>(shots++ % 3), 0});
    }
    if (meddle) meddle(tick);
    yard.step();
  }

  void save(std::vector<std::byte>& blob) override {
    blob.assign(bytes_of(shots).begin(), bytes_of(shots).end());
  }

  void load(std::span<const std::byte> blob, const Changes& changes) override {
    std::memcpy(&shots, blob.data(), sizeof shots);
    if (!changes.bodies.destroyed.empty()) bullet = nullptr;
    if (!changes.bodies.revived.empty()) bullet = changes.bodies.revived[0].object;
    if (loaded) loaded();
  }

  Yard yard{4};
  b2Body* bullet = nullptr;
  int shots = 0;
  std::function<void(Tick)> meddle;
  std::function<void()> loaded;
  Rollback ring{yard.world, *this, {.window_ticks = 8}};
};

Result<> run_with_sync_test(Shooter& game, Tick ticks) {
  for (Tick tick = 0; tick < ticks; ++tick) {
    RWD_TRY(game.ring.advance());
    RWD_TRY(game.ring.sync_test(8));
    RWD_TRY(game.ring.checksum(game.ring.tick()));
  }
  return {};
}

TEST(Rollback, TheSyncTestPassesAndLeavesTheRunAsItWas) {
  Shooter tested;
  Shooter plain;
  must(run_with_sync_test(tested, 120));
  for (Tick tick = 0; tick < 120; ++tick) plain.update(tick);
  EXPECT_TRUE(must(capture(tested.yard.world).to_bytes()) ==
              must(capture(plain.yard.world).to_bytes()));
}

TEST(Rollback, AFixtureOrJointMayTakeTheUserDataOfAnother) {
  Shooter game;
  b2Body* ball = game.yard.balls[1];
  b2Fixture* fixture = ball->GetFixtureList();
  ball->CreateFixture(fixture->GetShape(), 1)->GetUserData().pointer = 1;
  b2Joint* joint = game.yard.join(game.yard.balls[0], ball);
  game.yard.join(ball, game.yard.balls[2], 1);
  game.meddle = [&](Tick tick) {
    fixture->GetUserData().pointer = joint->GetUserData().pointer = tick % 3;
  };
  for (Tick tick = 1; tick <= 9; ++tick) {
    must(game.ring.advance());
    const Snapshot expected = capture(game.yard.world, bytes_of(game.shots));
    ASSERT_EQ(must(game.ring.checksum(tick)), expected.checksum()) << tick;
    must(game.ring.resimulate_from(game.ring.oldest_tick()));
    ASSERT_EQ(must(game.ring.checksum(tick)), expected.checksum()) << tick;
    ASSERT_EQ(ball->GetFixtureList()->GetNext(), fixture);
  }
}

TEST(Rollback, TheSyncTestWantsChangedUserDataPutBack) {
  for (const bool put_back : {true, false}) {
    Shooter game;
    std::uintptr_t& hits = game.yard.balls[1]->GetUserData().pointer = 0;
    game.meddle = [&](Tick) { hits = game.shots; };
    game.loaded = [&] { hits = put_back ? game.shots : hits; };
    EXPECT_THAT(outcome(run_with_sync_test(game, 30)),
                HasSubstr(put_back ? "ok" : "tick 1 changed body 2 user_data: 0 against 1"));
  }
}

TEST(Rollback, TheSyncTestNamesTickBodyAndFieldOfUnsavedState) {
  Shooter game;
  b2Body* loner = game.yard.add_ball({30, 90}, 777);
  bool used = true;
  game.meddle = [&](Tick tick) {
    if (tick == 40) loner->SetGravityScale(std::exchange(used, false) ? 1 : 2);
  };
  const Result<> result = run_with_sync_test(game, 60);
  ASSERT_THAT(outcome(result), HasSubstr("diverged: tick 41"));
  EXPECT_EQ(value_in(result.error().facts, "user_data"), "777");
  EXPECT_EQ(value_in(result.error().facts, "body"), "5");
  EXPECT_EQ(game.ring.tick(), 41);
}

TEST(Rollback, TheSyncTestComparesTheBlob) {
  Shooter game;
  int calls = 0;
  game.meddle = [&](Tick tick) { game.shots += tick == 5 ? 3 * ++calls : 0; };
  EXPECT_THAT(outcome(run_with_sync_test(game, 9)), HasSubstr("blob[0]"));
}

TEST(Rollback, ALateInputGivesWhatAnEarlyOneWouldHave) {
  Shooter early;
  Shooter late;
  const auto push = [](Shooter& game) {
    return [&game](Tick tick) {
      if (tick == 14) game.yard.balls[0]->SetLinearVelocity({0, 9});
    };
  };
  early.meddle = push(early);
  for (int i = 0; i < 20; ++i) {
    must(early.ring.advance());
    must(late.ring.advance());
  }
  EXPECT_NE(must(late.ring.digest(20)), must(early.ring.digest(20)));
  late.meddle = push(late);
  must(late.ring.resimulate_from(14));
  EXPECT_EQ(must(late.ring.digest(20)), must(early.ring.digest(20)));
}

TEST(Rollback, RefusesTicksOutsideTheWindowAndCallsFromInside) {
  Shooter game;
  EXPECT_THAT(outcome(game.ring.sync_test(8)), HasSubstr("no tick to simulate"));
  for (int i = 0; i < 20; ++i) must(game.ring.advance());
  EXPECT_THAT(outcome(game.ring.rewind_to(11)), HasSubstr("ticks 12 to 20"));
  must(game.ring.rewind_to(12));
  EXPECT_THAT(outcome(game.ring.rewind_to(21)), HasSubstr("ticks 12 to 20"));
  game.meddle = [&](Tick) {
    EXPECT_THAT(outcome(game.ring.advance()), HasSubstr("cannot be called from"));
  };
  must(game.ring.advance());
  EXPECT_EQ(game.ring.tick(), 13);
}

TEST(Rollback, AllocatesNothingOnceWarm) {
  Shooter game;
  must(run_with_sync_test(game, 200));
  const std::uint64_t before = allocation_count();
  must(run_with_sync_test(game, 100));
  EXPECT_EQ(allocation_count() - before, 0U);
}

TEST(Rollback, TwoRingsAndASnapshotShareAWorld) {
  Shooter game;
  struct Bystander final : Game {
    void update(Tick /*tick*/) override {}
  } bystander;
  Rollback other(game.yard.world, bystander, {});
  for (int i = 0; i < 6; ++i) must(game.ring.advance());
  const Snapshot saved = game.ring.snapshot(6);
  must(other.advance());
  must(game.ring.resimulate_from(5));
  must(other.rewind_to(other.oldest_tick()));
  EXPECT_THAT(must(restore(game.yard.world, saved)).bodies.revived, testing::IsEmpty());
}

}  // namespace
}  // namespace rwd::test

// Going back and forward in a ring's window, confirming ticks, and playing each sound once.

#include <map>

#include "allocation_count.h"
#include "support/large_level.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ScrubbingProperty : public testing::TestWithParam<int> {};

TEST_P(ScrubbingProperty, EachTickOnTheWayEqualsAFullCaptureAndPlayGoesOnUnharmed) {
  LargeLevel game(GetParam());
  LargeLevel plain(GetParam());
  Rollback ring(game.world, game, {.window_ticks = 20, .fixed_scenery = game.keeps_promise});
  std::vector<Snapshot> expected{capture(plain.world)};
  Random random(GetParam(), 2);
  for (Tick tick = 1; tick <= 90; ++tick) {
    plain.update(tick - 1);
    expected.push_back(capture(plain.world));
    while (ring.tick() < tick) must(ring.advance());
    for (auto moves = random.below(4); moves > 0; --moves) {
      const Tick target = std::max<Tick>(ring.oldest_tick(), tick - random.below(21));
      must(ring.rewind_to(target));
      ASSERT_EQ(ring.newest_tick(), tick);
      ASSERT_EQ(outcome(compare(capture(game.world), expected[target])), "ok")
          << tick << " to " << target;
      const Tick other = std::max<Tick>(ring.oldest_tick(), tick - random.below(21));
      ASSERT_EQ(must(ring.checksum(other)), expected[other].checksum());
    }
    if (random.below(3) != 0) must(ring.rewind_to(tick));
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, ScrubbingProperty, testing::Range(0, 12));

/// A ball that falls, a score, and the keys that each tick raises.
struct Faller : Game {
  explicit Faller(Tick ticks = 10) {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    ball = world.CreateBody(&def);
    advance_to(ticks);
  }

  void update(Tick tick) override {
    ++updates;
    for (const std::uint64_t key : keys[tick])
      if (ring.first_time(key)) heard.emplace_back(tick, key);
    world.Step(1.0F / 60, 8, 3);
  }

  void save(std::vector<std::byte>& blob) override { blob.push_back(score); }
  void load(std::span<const std::byte> blob, const Changes& /*changes*/) override {
    if (std::exchange(fails_to_load, false)) throw std::runtime_error("no memory");
    score = blob[0];
  }

  void advance_to(Tick tick) {
    while (ring.tick() < tick) must(ring.advance());
  }

  b2World world{{0, -10}};
  b2Body* ball = nullptr;
  std::byte score{};
  bool fails_to_load = false;
  int updates = 0;
  std::map<Tick, std::vector<std::uint64_t>> keys;
  std::vector<std::pair<Tick, std::uint64_t>> heard;
  Rollback ring{world, *this, {.window_ticks = 8}};
};

TEST(Scrubbing, GoesForwardWithNoUpdateAndKeepsAnEditOfThePresent) {
  Faller game;
  game.ball->SetGravityScale(3);
  game.score = std::byte{7};
  const Snapshot present = capture(game.world);
  must(game.ring.rewind_to(4));
  EXPECT_EQ(game.score, std::byte{0});
  EXPECT_EQ(game.ball->GetGravityScale(), 1);
  must(game.ring.rewind_to(10));
  EXPECT_EQ(outcome(compare(capture(game.world), present)), "ok");
  EXPECT_EQ(game.score, std::byte{7});
  EXPECT_EQ(game.updates, 10);
}

TEST(Scrubbing, AnUpdateOrAnEditEndsTheLaterTicks) {
  Faller game;
  must(game.ring.rewind_to(6));
  must(game.ring.advance());
  EXPECT_THAT(outcome(game.ring.rewind_to(8)), HasSubstr("which has ticks 2 to 7"));
  must(game.ring.rewind_to(4));
  game.ball->SetGravityScale(3);
  EXPECT_THAT(
      outcome(game.ring.rewind_to(5)),
      HasSubstr("ticks 2 to 4. The game has edited that last one, in body 0 gravity_scale"));
  EXPECT_EQ(game.ball->GetGravityScale(), 3);
  must(game.ring.rewind_to(3));
  game.score = std::byte{1};
  EXPECT_THAT(outcome(game.ring.rewind_to(4)), HasSubstr("blob[0]"));
}

TEST(Scrubbing, ALoadThatThrowsCostsNoTick) {
  Faller game;
  game.score = std::byte{7};
  game.fails_to_load = true;
  EXPECT_THROW(static_cast<void>(game.ring.rewind_to(4)), std::runtime_error);
  EXPECT_THAT(outcome(game.ring.advance()), HasSubstr("`load` of tick 4 has failed"));
  must(game.ring.rewind_to(4));
  EXPECT_EQ(game.score, std::byte{0});
  must(game.ring.rewind_to(10));
  EXPECT_EQ(game.score, std::byte{7});
}

TEST(Scrubbing, ResimulatingEndsAtTheTickThatTheWorldIsAt) {
  Faller game;
  must(game.ring.rewind_to(6));
  EXPECT_THAT(outcome(game.ring.resimulate_from(8)), HasSubstr("lies ahead"));
  EXPECT_EQ(game.ring.newest_tick(), 10);
  must(game.ring.resimulate_from(3));
  EXPECT_EQ(game.ring.newest_tick(), 6);
}

TEST(Scrubbing, AWarmRingAllocatesNothing) {
  LargeLevel game(0);
  game.edits_a_tick = 0;
  Rollback ring(game.world, game, {});
  const auto play = [&](int frames) {
    for (int i = 0; i < frames; ++i) {
      must(ring.advance());
      must(ring.rewind_to(ring.oldest_tick()));
      must(ring.rewind_to(ring.newest_tick()));
    }
  };
  play(130);
  const std::uint64_t before = allocation_count();
  play(60);
  EXPECT_EQ(allocation_count() - before, 0U);
}

TEST(Confirm, LeavesEarlierTicksOnlyToLookAt) {
  Faller game;
  const std::uint64_t present = must(game.ring.checksum(10));
  EXPECT_THAT(outcome(game.ring.confirm(11)), StartsWith("usage"));
  must(game.ring.confirm(7));
  must(game.ring.confirm(3));
  EXPECT_THAT(outcome(game.ring.resimulate_from(6)), HasSubstr("usage: tick 7 is confirmed"));
  must(game.ring.rewind_to(6));
  game.ball->SetGravityScale(3);
  EXPECT_THAT(outcome(game.ring.advance()), HasSubstr("usage: tick 7 is confirmed"));
  must(game.ring.rewind_to(10));
  EXPECT_EQ(must(game.ring.checksum(10)), present);
  EXPECT_EQ(game.ball->GetGravityScale(), 1);
  EXPECT_EQ(game.updates, 10);
  must(game.ring.sync_test(8));
  EXPECT_EQ(game.updates, 13);
  must(game.ring.resimulate_from(7));
}

using Sounds = std::vector<std::pair<Tick, std::uint64_t>>;

TEST(FirstTime, IsTrueOnceForEachKeyOfATickInWhicheverRunRaisesIt) {
  Faller game(0);
  game.keys = {{3, {1, 1}}, {5, {1, 2}}};
  game.advance_to(8);
  game.keys[4] = {2};
  game.keys[5] = {3};
  must(game.ring.resimulate_from(2));
  game.keys[5] = {2, 3, 1};
  must(game.ring.rewind_to(1));
  game.advance_to(8);
  must(game.ring.sync_test(8));
  EXPECT_EQ(game.heard, (Sounds{{3, 1}, {5, 1}, {5, 2}, {4, 2}, {5, 3}}));
}

TEST(FirstTime, APlayerWhoHasRewoundHearsAllAnew) {
  Faller game(0);
  game.keys = {{2, {1}}, {3, {1}}};
  game.advance_to(8);
  must(game.ring.rewind_to(3));
  game.ring.hear_anew();
  must(game.ring.rewind_to(1));
  game.advance_to(8);
  EXPECT_EQ(game.heard, (Sounds{{2, 1}, {3, 1}, {3, 1}}));
}

TEST(FirstTime, AResyncRepeatsNothingAndANewMatchEverything) {
  Faller game(0);
  const Snapshot start = game.ring.snapshot(0);
  game.keys = {{2, {1}}, {18, {1}}};
  game.advance_to(20);
  must(game.ring.reset(start, 1));
  game.advance_to(20);
  EXPECT_EQ(game.heard.size(), 2U);
  must(game.ring.reset(start, 0));
  game.advance_to(20);
  EXPECT_EQ(game.heard.size(), 4U);
}

}  // namespace
}  // namespace rwd::test

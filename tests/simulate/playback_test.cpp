#include "rwd/rwd.h"

#include "support/cli.h"
#include "support/ring_game.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class PlayingBack : public Cli {
 protected:
  PlayingBack() {
    RingGame game;
    game.record(path);
    for (Tick tick = 0; tick <= 120; ++tick) {
      game.stumble_to(tick, tick);
      checksums.push_back(must(game.ring.checksum(tick)));
    }
  }

  std::string path = scratch.path("run.rwd");
  std::vector<std::uint64_t> checksums;
};

TEST_F(PlayingBack, GivesEachTickAsTheGameHadItInAnyOrder) {
  Playback playback = must(Playback::open(path));
  EXPECT_EQ(playback.last_tick(), 120);
  for (; playback.tick() < 120; must(playback.step()))
    ASSERT_EQ(playback.snapshot().checksum(), checksums.at(playback.tick()));
  for (const Tick tick : {0, 99, 50, 49, 120, 62}) {
    must(playback.seek(tick));
    ASSERT_EQ(playback.snapshot().checksum(), checksums.at(tick));
  }
  EXPECT_EQ(playback.name(*playback.world().GetBodyList()), "ball1061");
  EXPECT_EQ(playback.name(*Yard().balls[0]), "");
}

TEST_F(PlayingBack, LetsTheGameRunItsOwnCodeFromAnyTick) {
  Playback playback = must(Playback::open(path));
  must(playback.seek(73));
  RingGame game;
  must(game.ring.reset(playback.snapshot(), 73));
  game.advance_to(120);
  EXPECT_EQ(must(game.ring.checksum(120)), checksums.at(120));
}

TEST_F(PlayingBack, StaysWhereItIsAtTheEnds) {
  Playback playback = must(Playback::open(path));
  EXPECT_THAT(outcome(playback.seek(-1)), HasSubstr("usage"));
  must(playback.seek(120));
  EXPECT_THAT(outcome(playback.step()), HasSubstr("there is no tick 121"));
  EXPECT_EQ(playback.snapshot().checksum(), checksums.at(120));
  EXPECT_THAT(outcome(Playback::open(scratch.path("none.rwd"))), HasSubstr("io: "));
}

TEST_F(PlayingBack, ChecksEachDigest) {
  forge(path, scratch.path("bad.rwd"), {.step = [](Tick tick, Input&, StepResult& result) {
          if (tick == 60) result.digest ^= 1U;
        }});
  Playback playback = must(Playback::open(scratch.path("bad.rwd")));
  EXPECT_THAT(outcome(playback.seek(70)), HasSubstr("diverged"));
  EXPECT_FALSE(playback.snapshot());
  must(playback.seek(110));
  EXPECT_EQ(playback.snapshot().checksum(), checksums.at(110));
}

TEST_F(PlayingBack, PlaysAScenarioWithItsNames) {
  scratch.write("s.toml", "ticks = 9\n[[body]]\nname = 'ball'\nfixture = [{circle = 1}]");
  ok("record s.toml -o s.rwd");
  Playback playback = must(Playback::open(scratch.path("s.rwd")));
  must(playback.seek(9));
  const b2Body& ball = *playback.world().GetBodyList();
  EXPECT_EQ(playback.name(ball), "ball");
  EXPECT_NEAR(ball.GetLinearVelocity().y, -1.5, 1e-5);
  b2World world({0, 0});
  must(restore(world, playback.snapshot()));
  EXPECT_EQ(capture(world).checksum(), playback.snapshot().checksum());
}

}  // namespace
}  // namespace rwd::test

// What a crash leaves, `keep_ticks`, `save`, and a ring's confirmed ticks.

#include <map>

#include "file/indexing.h"
#include "file/recording.h"
#include "rwd/rwd.h"

#include "support/cli.h"
#include "support/ring_game.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class FlightRecorder : public Cli {
 protected:
  Recording recovered() const {
    must(recover(path + ".partial", copy));
    return must(Recording::open_checked(copy));
  }

  std::string path = scratch.path("run.rwd");
  std::string copy = scratch.path("copy.rwd");
};

class FlightProperty : public FlightRecorder, public testing::WithParamInterface<int> {
 protected:
  /// Guesses may be of ticks that the game has since replaced.
  void expect_true_ticks(const std::string& file, bool guesses_too) const {
    ASSERT_THAT(cli("replay --jobs 1 " + file), Passes());
    const Recording recording = must(Recording::open(file));
    Playback playback = must(Playback::open(file));
    for (Tick tick = recording.first_tick() + 1; tick <= recording.last_tick(); ++tick) {
      must(playback.seek(tick));
      if (!guesses_too && recording.is_unconfirmed(tick)) continue;
      ASSERT_EQ(playback.snapshot().checksum(), truth.at(tick)) << tick;
      for (const b2Body* body = playback.world().GetBodyList(); body->GetNext() != nullptr;
           body = body->GetNext())
        ASSERT_THAT(std::string(playback.name(*body)), StartsWith("ball")) << tick;
    }
  }

  std::map<Tick, std::uint64_t> truth;
};

TEST_P(FlightProperty, AtAnyMomentTheFileHasTheTicksThatItPromises) {
  Random random(GetParam());
  const auto any_of = [&](std::vector<Tick> values) { return values[random.below(values.size())]; };
  const Tick window = any_of({0, 3, 8, 70});
  const RecorderOptions options{.keyframe_interval = any_of({0, 7, 50}),
                                .flush_interval = any_of({1, 2, 10, 50}),
                                .name_body = RingGame::name_of,
                                .keep_ticks = any_of({0, 1, 25, 60})};
  const bool confirms = random.below(2) == 0;
  SCOPED_TRACE(fmt::format("window {}, flush {}, keep {}", window, options.flush_interval,
                           options.keep_ticks));
  RingGame game({.window_ticks = window});
  Rollback& ring = game.ring;
  game.record(path, options);
  Tick confirmed = 0;
  const auto advance = [&] {
    game.score += static_cast<int>(random.below(8) == 0);
    truth[ring.tick()] = must(ring.checksum(ring.tick()));
    must(ring.advance());
    truth[ring.tick()] = must(ring.checksum(ring.tick()));
  };
  game.before_step = [&](Tick) {
    game.ball(100)->SetAngularVelocity(static_cast<float>(random.below(3)));
  };
  for (int turn = 0; turn < 300; ++turn) {
    const Tick present = ring.tick();
    const Tick earliest = std::max(ring.oldest_tick(), confirmed);
    const Tick back = std::max<Tick>(earliest, present - random.below(turn % 40 == 39 ? 70 : 5));
    const std::uint64_t choice = random.below(10);
    if (choice < 2) must(ring.rewind_to(back));
    if (choice == 1) must(ring.rewind_to(present));
    if (choice == 2 && confirms) must(ring.confirm(confirmed = back));
    advance();
    if (turn % 23 == 22) {
      const Recording left = recovered();
      const Tick now = ring.tick();
      ASSERT_GE(left.last_tick(), now - options.flush_interval);
      ASSERT_LE(left.first_tick(),
                options.keep_ticks == 0 ? 0 : std::max<Tick>(now - options.keep_ticks, 0));
      expect_true_ticks(copy, options.flush_interval == 1);
    }
    if (turn % 100 == 50) {
      must(game.recorder->save(copy));
      ASSERT_EQ(must(Recording::open(copy)).last_tick(), ring.tick());
      expect_true_ticks(copy, true);
    }
  }
  const Tick end = game.recorder->tick();
  must(game.recorder->close());
  const Recording closed = must(Recording::open(path));
  EXPECT_EQ(closed.last_tick(), end);
  EXPECT_EQ(end, confirms ? std::max(confirmed, ring.oldest_tick()) : ring.tick());
  EXPECT_EQ(count_ticks(closed.index().unconfirmed), confirms ? 0 : end - ring.oldest_tick());
  expect_true_ticks(path, true);
  EXPECT_EQ(shell("ls").out, "copy.rwd\nrun.rwd\n");
}

INSTANTIATE_TEST_SUITE_P(Seeds, FlightProperty, testing::Range(0, 32));

TEST_F(FlightRecorder, KeepsBetweenOnceAndTwiceItsTicks) {
  Yard yard(3);
  Recorder recorder(yard.world, path, {.flush_interval = 10, .keep_ticks = 100});
  for (Tick tick = 1; tick <= 1000; ++tick) {
    recorder.step(1.0F / 60, 8, 3);
    if (tick % 30 != 0) continue;
    const Recording left = recovered();
    EXPECT_EQ(left.last_tick(), tick);
    EXPECT_GE(count_steps(left.index()), std::min<Tick>(tick, 100));
    EXPECT_LE(count_steps(left.index()), 200);
  }
  must(recorder.close());
  EXPECT_THAT(cli("oracle run.rwd"), Passes());
}

TEST_F(FlightRecorder, StaysSmallForAPlayerWhoNeverGetsFurther) {
  RingGame game({.window_ticks = 30});
  game.record(path, {.flush_interval = 5, .keep_ticks = 20});
  std::vector<std::uintmax_t> largest(2);
  for (int round = 0; round < 200; ++round) {
    game.advance_to(25);
    must(game.ring.rewind_to(5));
    largest[round / 100] =
        std::max(largest[round / 100], std::filesystem::file_size(path + ".partial"));
  }
  EXPECT_LT(largest[1], largest[0] * 11 / 10);
  must(game.recorder->close());
  EXPECT_EQ(ok("replay run.rwd")["ticks"], "5");
}

TEST_F(FlightRecorder, NeverGoesBackToATickThatItHasDropped) {
  RingGame game({.window_ticks = 100});
  game.record(path, {.keep_ticks = 10});
  while (game.ring.tick() < 150) {
    must(game.ring.advance());
    must(game.ring.confirm(game.ring.tick()));
  }
  EXPECT_THAT(outcome(game.recorder->close(90)), HasSubstr("cannot end at tick 90"));
  must(game.ring.reset(game.ring.snapshot(90), 90));
  game.advance_to(95);
  must(game.recorder->close(95));
  EXPECT_EQ(ok("replay run.earlier-1.rwd")["tick"], "150");
  EXPECT_EQ(ok("replay run.rwd")["ticks"], "5");
}

TEST_F(FlightRecorder, LosesNoPlayToACheckpoint) {
  RingGame game;
  game.record(path, {.keep_ticks = 100});
  game.advance_to(30);
  const Snapshot checkpoint = game.ring.snapshot(30);
  game.advance_to(60);
  must(game.ring.reset(checkpoint, game.ring.tick()));
  game.advance_to(90);
  must(game.ring.reset(checkpoint, 30));
  game.advance_to(40);
  must(game.recorder->close());
  EXPECT_EQ(ok("replay run.earlier-1.rwd")["ticks"], "90");
  EXPECT_EQ(ok("replay run.rwd")["ticks"], "10");
}

TEST_F(FlightRecorder, AReportFromAKillCamHasTheTicksAhead) {
  RingGame game({.window_ticks = 100});
  game.record(path, {.flush_interval = 1});
  game.advance_to(60);
  must(game.ring.rewind_to(20));
  must(game.recorder->save(scratch.path("report.rwd")));
  EXPECT_EQ(ok("replay report.rwd")["tick"], "60");
  EXPECT_EQ(recovered().last_tick(), 60);
}

TEST_F(FlightRecorder, KeepsOnlyTheLastOfItsEarlierMatches) {
  RingGame game;
  scratch.write("run.earlier-1.rwd", "from another day");
  game.record(path, {.keep_ticks = 100});
  const Snapshot start = game.ring.snapshot(0);
  for (Tick length = 20; length < 25; ++length) {
    game.advance_to(length);
    must(game.ring.reset(start, 0));
  }
  must(game.recorder->close());
  EXPECT_EQ(shell("ls").out, "run.earlier-1.rwd\nrun.earlier-2.rwd\nrun.rwd\n");
  EXPECT_EQ(ok("info run.earlier-2.rwd")["ticks"], "24");
}

TEST_F(FlightRecorder, AFailureToSaveOrRecoverHarmsNothing) {
  Yard yard(3);
  Recorder recorder(yard.world, path);
  EXPECT_THAT(outcome(recorder.save(copy)), HasSubstr("no step yet"));
  EXPECT_THAT(outcome(recover(path + ".partial", copy)), StartsWith("io"));
  recorder.step(1.0F / 60, 8, 3);
  EXPECT_THAT(outcome(recorder.save(scratch.path("no/such.rwd"))), StartsWith("io"));
  EXPECT_THAT(outcome(recorder.save(path + ".partial")), StartsWith("usage"));
  must(recorder.save(path));
  recorder.step(1.0F / 60, 8, 3);
  must(recorder.close());
  EXPECT_EQ(ok("replay run.rwd")["ticks"], "2");
  EXPECT_THAT(outcome(recorder.save(copy)), HasSubstr("has been closed"));
  EXPECT_EQ(shell("ls").out, "run.rwd\n");
}

TEST_F(FlightRecorder, LosesNoMoreThanItsIntervalToAKillAtAnyMoment) {
  Random random(1);
  for (int round = 0; round < 24; ++round) {
    const int interval = std::array{1, 5, 20}[round % 3];
    const Ran killed = shell(fmt::format("rm -f *.rwd*; rwd-test-flight killed run.rwd {} {} 30 {}",
                                         round % 2 * 1800, interval, random.below(8000)));
    ASSERT_EQ(killed.status, 137);
    const Tick made = std::stoi(killed.verdict());
    const Recording left = recovered();
    // The game may have been in a rollback over 4 ticks.
    EXPECT_GE(left.last_tick(), made - std::max(interval, round % 2 * 4));
    EXPECT_LE(left.first_tick(), made + 1 - 30);
    EXPECT_THAT(cli("replay copy.rwd"), Passes());
  }
}

TEST_F(FlightRecorder, AReplayRepeatsACrashThatLiesInBox2D) {
  for (const std::string& window : Words{"0", "1800"}) {
    ASSERT_EQ(shell("rwd-test-flight faults run.rwd " + window).status, 134);
    EXPECT_EQ(recovered().last_tick(), 37);
    const Ran ran = cli("replay copy.rwd");
    EXPECT_THAT(ran, FailsWith(1, "engine_fault"));
    EXPECT_EQ(ran["tick"], "38");
    EXPECT_THAT(ran.err, HasSubstr("a.x >= 0.0f"));
    EXPECT_THAT(cli("replay copy.rwd --to-tick 37"), Passes());
  }
}

TEST_F(FlightRecorder, AReplaySaysSoIfTheCrashLayElsewhere) {
  ASSERT_EQ(shell("rwd-test-flight quits run.rwd 8").status, 137);
  ok("recover run.rwd.partial -o copy.rwd");
  const Ran ran = ok("replay copy.rwd");
  EXPECT_EQ(ran["unfinished_step"], "37");
  EXPECT_THAT(ran.err, HasSubstr("Box2D gets through that step here"));
}

}  // namespace
}  // namespace rwd::test

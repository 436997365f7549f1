#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rwd/rwd.h"

#include "support/cli.h"
#include "support/ring_game.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class RingRecorder : public Cli {
 protected:
  [[nodiscard]] std::string attachment_at(Tick tick) const {
    Playback playback = must(Playback::open(path));
    must(playback.seek(tick));
    std::string text;
    for (const std::byte byte : playback.attachment()) text += static_cast<char>(byte);
    return text;
  }

  void attach(std::string_view text) { game.recorder->attach(std::as_bytes(std::span(text))); }

  std::string path = scratch.path("run.rwd");
  RingGame game;
};

TEST_F(RingRecorder, WritesEachTickOnceWhateverItsSteps) {
  RingGame calm({.first_tick = 1000});
  RingGame stumbler({.first_tick = 1000});
  calm.record(scratch.path("calm.rwd"));
  stumbler.record(path);
  for (RingGame* peer : {&calm, &stumbler}) {
    peer->steps_in = [](Tick tick) { return static_cast<int>(tick % 4); };
    peer->after_step = [peer](Tick) { peer->ball(102)->ApplyAngularImpulse(0.01F, true); };
  }
  calm.advance_to(1130);
  stumbler.stumble_to(1130, 1);
  must(calm.recorder->close());
  must(stumbler.recorder->close());
  const Ran compared = ok("diff --strict calm.rwd run.rwd");
  EXPECT_EQ(compared["first_tick"], "1000");
  EXPECT_EQ(compared["compared"], "131");
  EXPECT_EQ(ok("info run.rwd")["ring"], "true");
  EXPECT_THAT(cli("replay run.rwd"), Passes());
  EXPECT_THAT(cli("oracle run.rwd --every 10"), Passes());
}

TEST_F(RingRecorder, ChangesNothingAndMayBeginMidGame) {
  RingGame plain;
  game.advance_to(25);
  game.record(path);
  game.advance_to(27);
  must(game.ring.resimulate_from(22));
  game.advance_to(80);
  plain.advance_to(80);
  must(game.recorder->close());
  EXPECT_EQ(must(game.ring.checksum(80)), must(plain.ring.checksum(80)));
  EXPECT_EQ(ok("info run.rwd")["last_tick"], "80");
  EXPECT_THAT(cli("replay run.rwd"), Passes());
}

TEST_F(RingRecorder, WorksInTheOrderOfGgposCallbacks) {
  RingGame calm;
  calm.record(scratch.path("calm.rwd"));
  calm.advance_to(60);
  must(calm.recorder->close());
  game.record(path);
  for (Tick frame = 0; frame < 60; frame += 6) {
    game.before_step = [&](Tick) { game.ball(100)->SetAngularVelocity(9); };
    game.advance_to(frame + 6);
    game.before_step = {};
    must(game.ring.rewind_to(frame));
    while (game.ring.tick() < frame + 6) {
      must(game.ring.advance());
      must(game.ring.checksum(game.ring.tick()));
    }
  }
  must(game.recorder->close());
  EXPECT_THAT(cli("diff --strict calm.rwd run.rwd"), Passes());
}

TEST_F(RingRecorder, GivesTheSameBytesWhateverWasRolledBack) {
  for (const bool rolls_back : {false, true}) {
    RingGame peer({.first_tick = 46});
    peer.record(scratch.path(rolls_back ? "b.rwd" : "a.rwd"));
    peer.before_step = [&](Tick) { peer.yard.add_ball({9, 9}, 7); };
    peer.after_step = [&](Tick) { peer.yard.world.DestroyBody(peer.ball(7)); };
    peer.advance_to(48);
    if (rolls_back) must(peer.ring.resimulate_from(46));
  }
  EXPECT_TRUE(read("a.rwd") == read("b.rwd"));
}

TEST_F(RingRecorder, EndsAtTheConfirmedTick) {
  game.record(path);
  game.advance_to(40);
  EXPECT_THAT(outcome(game.recorder->close(20)), HasSubstr("cannot end at tick 20"));
  EXPECT_THAT(outcome(game.recorder->close(41)), HasSubstr("cannot end at tick 41"));
  must(game.recorder->close(game.ring.oldest_tick()));
  EXPECT_EQ(ok("info run.rwd")["last_tick"], "32");
  game.advance_to(50);
}

TEST_F(RingRecorder, LeavesOutAFutureThatWasRewound) {
  game.record(path);
  game.advance_to(40);
  must(game.ring.rewind_to(35));
  must(game.recorder->close());
  EXPECT_EQ(ok("info run.rwd")["last_tick"], "35");
}

TEST_F(RingRecorder, KeepsTheAttachmentsOfTheLastUpdateAndThoseFromBeforeIt) {
  game.record(path);
  std::string guess = "guess";
  game.before_step = [&](Tick) { attach(guess); };
  game.advance_to(3);
  attach("chat ");
  game.advance_to(5);
  guess = "truth";
  must(game.ring.resimulate_from(2));
  must(game.recorder->close());
  EXPECT_EQ(attachment_at(1), "guess");
  EXPECT_EQ(attachment_at(2), "truth");
  EXPECT_EQ(attachment_at(3), "chat truth");
  EXPECT_EQ(attachment_at(5), "");
}

TEST_F(RingRecorder, ANaNStopsItOnlyIfItWasNoMisprediction) {
  game.record(path);
  game.steps_in = [](Tick tick) { return tick == 12 ? 0 : 1; };
  const auto poison = [&](Tick tick) {
    if (tick == 12) game.ball(100)->SetGravityScale(std::nanf(""));
  };
  game.before_step = poison;
  game.advance_to(13);
  game.before_step = {};
  must(game.ring.resimulate_from(12));
  EXPECT_EQ(outcome(game.recorder->close()), "ok");

  must(game.ring.rewind_to(10));
  game.record(path);
  game.before_step = poison;
  game.advance_to(13);
  EXPECT_THAT(outcome(game.recorder->close()), HasSubstr("non_finite: the game's edit at tick 12"));
}

TEST_F(RingRecorder, GoesOnAcrossAResyncAndStopsAtAJump) {
  RingGame host;
  game.record(path);
  game.before_step = [&](Tick tick) { game.score += tick == 20 ? 1 : 0; };
  host.advance_to(30);
  game.advance_to(30);
  game.join(host, 26);
  host.advance_to(60);
  game.advance_to(60);
  EXPECT_EQ(outcome(game.recorder->status()), "ok");
  host.advance_to(99);
  game.join(host, 99);
  EXPECT_THAT(outcome(game.recorder->status()), HasSubstr("Start a new recorder"));
  EXPECT_EQ(ok("replay run.rwd.partial")["ticks"], "60");
  Recorder next(game.ring, scratch.path("next.rwd"));
  EXPECT_EQ(outcome(next.status()), "ok");
}

TEST_F(RingRecorder, KeepsTheTickThatAResyncReplaced) {
  RingGame host;
  host.record(scratch.path("host.rwd"));
  game.record(path);
  game.before_step = [&](Tick tick) {
    if (tick == 20) game.ball(100)->SetLinearVelocity({1, 1});
  };
  host.advance_to(25);
  game.advance_to(25);
  game.join(host, 21);
  game.join(host, 21);
  host.advance_to(40);
  game.stumble_to(40, 1);
  must(host.recorder->close());
  must(game.recorder->close());
  const Ran ran = cli("diff host.rwd run.rwd");
  EXPECT_THAT(ran.out, HasSubstr("tick=21 cause=input"));
  EXPECT_EQ(ran["restores_b"], "1");
  Playback playback = must(Playback::open(path));
  must(playback.seek(40));
  EXPECT_EQ(playback.snapshot().checksum(), must(host.ring.checksum(40)));
}

TEST_F(RingRecorder, AsksForNamesAgainAfterAResync) {
  std::string name = "old";
  game.record(path, {.name_body = [&](const b2Body&) { return name; }});
  game.advance_to(20);
  name = "";
  game.join(game, 18);
  game.advance_to(20);
  must(game.recorder->close());
  Playback playback = must(Playback::open(path));
  for (const Tick tick : {18, 19}) {
    must(playback.seek(tick));
    EXPECT_EQ(playback.name(*playback.world().GetBodyList()), tick == 18 ? "old" : "");
  }
}

TEST_F(RingRecorder, ClosesInsideAnUpdateThatFollowsARewind) {
  game.record(path);
  game.advance_to(20);
  must(game.ring.rewind_to(15));
  game.before_step = [&](Tick tick) {
    if (tick == 16) must(game.recorder->close());
  };
  game.advance_to(20);
  EXPECT_EQ(ok("replay run.rwd")["ticks"], "16");
}

TEST_F(RingRecorder, StopsAtAnUpdateThatThrewAndKeepsTheRest) {
  game.record(path);
  game.advance_to(20);
  must(game.ring.rewind_to(15));
  game.after_step = [](Tick tick) {
    if (tick == 16) throw std::runtime_error("the game's own");
  };
  EXPECT_THROW(game.advance_to(20), std::runtime_error);
  game.advance_to(30);
  EXPECT_THAT(outcome(game.recorder->close()), HasSubstr("the update of tick 16 failed"));
  EXPECT_EQ(ok("replay run.rwd.partial")["ticks"], "16");
}

TEST_F(RingRecorder, KnowsAWrongPathAtOnceAndCanEndAtItsFirstTick) {
  game.record(scratch.path("no/such/folder.rwd"));
  EXPECT_THAT(outcome(game.recorder->status()), HasSubstr("io: "));
  game.record(path);
  EXPECT_THAT(outcome(game.recorder->close()), HasSubstr("no step to record"));
  EXPECT_FALSE(exists("run.rwd.partial"));
  game.record(path);
  game.advance_to(3);
  must(game.recorder->close(0));
  EXPECT_EQ(ok("replay run.rwd")["ticks"], "0");
}

TEST_F(RingRecorder, ARingTakesOneAndClosesItWhenItEnds) {
  auto doomed = std::make_unique<RingGame>();
  Recorder outliving(doomed->ring, path);
  EXPECT_THAT(outcome(Recorder(doomed->ring, scratch.path("second.rwd")).status()),
              HasSubstr("has a recorder already"));
  doomed->advance_to(20);
  doomed.reset();
  EXPECT_EQ(outcome(outliving.close()), "ok");
  EXPECT_EQ(ok("replay run.rwd")["ticks"], "20");
}

TEST_F(RingRecorder, ACrashLosesOnlyTheWindowAndTheFlushInterval) {
  const pid_t child = fork();
  if (child == 0) {
    game.record(path, {.keyframe_interval = 0, .flush_interval = 10});
    game.stumble_to(77, 1);
    _exit(0);
  }
  waitpid(child, nullptr, 0);
  ok("recover run.rwd.partial -o saved.rwd");
  EXPECT_GE(std::stoi(ok("replay saved.rwd")["ticks"]), 77 - 8 - 10);
}

TEST_F(RingRecorder, KeepsItsMemoryFlat) {
  if (RWD_SANITIZED) GTEST_SKIP() << "the sanitizer has its own heap";
  struct Popcorn final : Game {
    void update(Tick tick) override {
      yard.world.DestroyBody(yard.world.GetBodyList());
      yard.add_ball({5, 5}, 1000 + tick);
      recorder.attach(bytes_of(tick));
      recorder.step(1.0F / 60, 8, 3);
    }
    explicit Popcorn(const std::string& path)
        : recorder(ring, path, {.name_body = RingGame::name_of}) {}
    Yard yard{2};
    Rollback ring{yard.world, *this, 8};
    Recorder recorder;
  } popcorn(path);
  const auto heap_after = [&](Tick tick) {
    while (popcorn.ring.tick() < tick) must(popcorn.ring.advance());
    return mallinfo2().uordblks;
  };
  const std::size_t warm = heap_after(500);
  // The index takes 32 bytes for each keyframe.
  EXPECT_LT(heap_after(5500), warm + 16'384);
  must(popcorn.recorder.close());
}

}  // namespace
}  // namespace rwd::test

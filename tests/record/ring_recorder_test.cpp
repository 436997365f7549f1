#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/limits.h"
#include "rwd/rwd.h"

#include "support/cli.h"
#include "support/ring_game.h"
#include "support/runs.h"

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

TEST_F(RingRecorder, HasAnEditBetweenUpdatesInItsOwnTick) {
  game.record(path);
  std::map<Tick, Buffer> expected;
  for (const Tick tick : {0, 10, 20}) {
    game.advance_to(tick + 3);
    must(game.ring.rewind_to(tick));
    game.yard.add_ball({9, static_cast<float>(tick)}, 700 + tick);
    ++game.score;
    expected[tick] = must(capture(game.yard.world, bytes_of(game.score)).to_bytes());
    game.advance_to(tick + 2);
    must(game.ring.resimulate_from(tick));
  }
  must(game.recorder->close());
  Playback playback = must(Playback::open(path));
  for (const auto& [tick, bytes] : expected) {
    must(playback.seek(tick));
    EXPECT_TRUE(must(playback.snapshot().to_bytes()) == bytes) << tick;
    EXPECT_EQ(playback.name(*playback.world().GetBodyList()), fmt::format("ball{}", 700 + tick));
  }
}

TEST_F(RingRecorder, HasAnEditOfTheLastTickOnceThatIsConfirmed) {
  RingGame plain;
  plain.record(scratch.path("plain.rwd"));
  game.record(path);
  for (RingGame* peer : {&plain, &game}) {
    peer->advance_to(20);
    if (peer == &game) game.ball(100)->SetLinearDamping(2);
    must(peer->ring.confirm(20));
    must(peer->recorder->close());
  }
  EXPECT_EQ(cli("diff plain.rwd run.rwd")["input_field"], "linear_damping");
}

TEST_F(RingRecorder, MarksGuessesThatWereNotConfirmed) {
  const auto record = [&](const std::string& name, Tick pushed_at, bool confirms) {
    RingGame peer;
    peer.record(scratch.path(name));
    peer.before_step = [&](Tick tick) { peer.score += tick == pushed_at ? 1 : 0; };
    peer.advance_to(30);
    must(confirms ? peer.recorder->close(30) : peer.recorder->close());
  };
  record("a.rwd", -1, true);
  record("guess.rwd", 22, false);
  record("settled.rwd", 21, false);
  record("confirmed.rwd", 22, true);
  EXPECT_THAT(cli("diff a.rwd guess.rwd"), FailsWith(1, "unconfirmed"));
  EXPECT_THAT(cli("diff guess.rwd a.rwd --strict"), FailsWith(1, "unconfirmed"));
  EXPECT_THAT(cli("diff a.rwd settled.rwd"), FailsWith(1, "diverged"));
  EXPECT_THAT(cli("diff a.rwd confirmed.rwd"), FailsWith(1, "diverged"));
}

TEST_F(RingRecorder, RefusesAnUpdateThatStepsByItself) {
  for (const bool first : {true, false}) {
    RingGame peer;
    peer.record(path);
    peer.before_step = [&](Tick) {
      const Snapshot present = capture(peer.yard.world);
      peer.yard.step(2);
      must(restore(peer.yard.world, present));
    };
    peer.advance_to(12);
    EXPECT_EQ(outcome(peer.recorder->status()), "ok") << "looking ahead is no step of the game's";
    (first ? peer.before_step : peer.after_step) = [&](Tick) { peer.yard.step(); };
    peer.advance_to(14);
    EXPECT_THAT(outcome(peer.recorder->close()),
                HasSubstr("update of tick 12 has stepped the world itself"));
    EXPECT_EQ(ok("replay run.rwd.partial")["ticks"], "12");
  }
}

TEST_F(RingRecorder, StoresALargeBlobAsItsChanges) {
  struct Hoarder final : Game {
    void update(Tick tick) override {
      ++hoard.at(tick * 977);
      if (tick % 10 == 0) hoard.insert(hoard.begin() + 50'000, static_cast<std::uint8_t>(tick));
    }
    void save(std::vector<std::byte>& blob) override {
      blob.resize(hoard.size());
      std::memcpy(blob.data(), hoard.data(), hoard.size());
    }
    std::vector<std::uint8_t> hoard;
  } hoarder;
  for (Random random(1); hoarder.hoard.size() < 200'000;)
    hoarder.hoard.push_back(static_cast<std::uint8_t>(random.below(256)));
  Rollback ring(game.yard.world, hoarder, {});
  Recorder recorder(ring, path);
  while (ring.tick() < 120) must(ring.advance());
  must(recorder.close());
  EXPECT_LT(read("run.rwd").size(), 220'000U);
  Playback playback = must(Playback::open(path));
  must(playback.seek(120));
  EXPECT_EQ(playback.snapshot().checksum(), must(ring.checksum(120)));

  forge(path, scratch.path("bad.rwd"), {.step = [](Tick tick, Input& input, StepResult&) {
          if (tick == 7) ++input.notes->blob_changes->bytes.at(0);
        }});
  EXPECT_THAT(cli("replay bad.rwd").err, HasSubstr("tick 8: the blob does not match its hash"));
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

TEST_F(RingRecorder, ANewOneRightAfterAResetTakesOverFromTheOld) {
  Recorder old(game.ring, path);
  game.steps_in = [](Tick) { return 0; };
  game.advance_to(20);
  must(game.ring.reset(game.ring.snapshot(20), 50));
  Recorder next(game.ring, scratch.path("next.rwd"));
  game.advance_to(70);
  must(next.close());
  must(old.close());
  EXPECT_EQ(ok("info next.rwd")["first_tick"], "50");
  EXPECT_EQ(ok("replay next.rwd")["tick"], "70");
  ok("replay run.rwd");
}

TEST_F(RingRecorder, ARingTakesOneAndClosesItWhenItEnds) {
  auto doomed = std::make_unique<RingGame>();
  Recorder outliving(doomed->ring, path);
  EXPECT_THAT(outcome(Recorder(doomed->ring, scratch.path("second.rwd")).status()),
              HasSubstr("has a recorder already"));
  doomed->steps_in = [](Tick) { return 0; };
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
    Rollback ring{yard.world, *this, {.window_ticks = 8}};
    Recorder recorder;
  } popcorn(path);
  const auto heap_after = [&](Tick tick) {
    while (popcorn.ring.tick() < tick) must(popcorn.ring.advance());
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  };
  const std::size_t warm = heap_after(500);
  // The index takes 32 bytes for each keyframe.
  EXPECT_LT(heap_after(5500), warm + 16'384);
  must(popcorn.recorder.close());
}

using PausedRing = Cli;

TEST_F(PausedRing, MayBeEditedWithoutEnd) {
  RingGame game;
  game.record(scratch.path("run.rwd"));
  game.advance_to(10);
  for (int edit = 0; edit <= limits::steps_in_update; ++edit) {
    game.ball(100)->SetAngularVelocity(static_cast<float>(edit % 100));
    must(game.ring.checksum(10));
  }
  game.advance_to(30);
  must(game.recorder->close());
  EXPECT_THAT(cli("replay run.rwd"), Passes());
}

}  // namespace
}  // namespace rwd::test

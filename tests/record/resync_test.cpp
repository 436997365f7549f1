// A ring's recording goes on across a reset to any tick.

#include "file/chunk_checks.h"
#include "file/recording.h"
#include "rwd/rwd.h"

#include "support/cli.h"
#include "support/ring_game.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class Resync : public Cli {
 protected:
  Resync() {
    host.record(scratch.path("host.rwd"));
    guest.record(path);
  }

  /// The host's snapshot of that tick reaches the guest, wherever that is.
  void resync_to(Tick tick) {
    host.advance_to(tick);
    guest.join(host, tick);
  }

  void end_at(Tick tick) {
    for (RingGame* peer : {&host, &guest}) {
      peer->advance_to(tick);
      must(peer->recorder->close(tick));
    }
    EXPECT_THAT(cli("replay guest.rwd"), Passes());
    EXPECT_THAT(cli("replay guest.rwd --from-start"), Passes());
    EXPECT_THAT(cli("oracle guest.rwd --every 7 --follow 30"), Passes());
    EXPECT_EQ(ok("recover guest.rwd -o copy.rwd")["chain"], ok("info guest.rwd")["chain"]);
    Playback playback = must(Playback::open(path));
    while (playback.tick() < tick) must(playback.step());
    EXPECT_TRUE(must(playback.snapshot().to_bytes()) == must(host.ring.snapshot(tick).to_bytes()));
  }

  void push_guest_at(Tick when) {
    guest.before_step = [this, when](Tick tick) {
      if (tick == when) guest.ball(100)->SetLinearVelocity({1, 1});
    };
  }

  std::string path = scratch.path("guest.rwd");
  RingGame host;
  RingGame guest;
};

TEST_F(Resync, AheadLeavesAGapThatEveryToolUnderstands) {
  guest.advance_to(30);
  resync_to(75);
  guest.stumble_to(90, 1);
  end_at(120);
  const Ran compared = ok("diff --strict host.rwd guest.rwd");
  EXPECT_EQ(compared["compared"], "77");
  EXPECT_EQ(compared["skipped_b"], "44");
  EXPECT_EQ(ok("replay guest.rwd")["ticks"], "76");
  EXPECT_THAT(cli("diff host.rwd guest.rwd --ignore ball100"), Passes());
  EXPECT_EQ(ok("export guest.rwd --as chain -o chain.txt")["rows"], "77");
  EXPECT_THAT(cli("export guest.rwd --as trace --from 75 -o trace.jsonl"), Passes());
  EXPECT_THAT(cli("export guest.rwd --as csv -o poses.csv"), Passes());
  EXPECT_EQ(ok("view guest.rwd --against host.rwd -o page.html")["frames"], "77");
  EXPECT_EQ(ok("replay guest.rwd --to-tick 76")["restore_steps"], "32");
  EXPECT_THAT(cli("replay guest.rwd --to-tick 50").err, HasSubstr("jumped from tick 30 to 75"));
  EXPECT_THAT(cli("timeline guest.rwd </dev/null").err, HasSubstr("jumped from tick 30 to 75"));
  Playback playback = must(Playback::open(path));
  must(playback.seek(30));
  must(playback.step());
  EXPECT_EQ(playback.tick(), 75);
}

TEST_F(Resync, ADesyncAfterAGapIsExplained) {
  guest.advance_to(30);
  resync_to(75);
  push_guest_at(75);
  for (RingGame* peer : {&host, &guest}) {
    peer->advance_to(99);
    must(peer->recorder->close());
  }
  EXPECT_THAT(cli("diff host.rwd guest.rwd").out,
              HasSubstr("reason=diverged tick=76 cause=input input_tick=75"));
}

TEST_F(Resync, ADesyncInTheVeryNextUpdateIsOfItsBodyAlone) {
  guest.advance_to(40);
  resync_to(40);
  push_guest_at(40);
  for (RingGame* peer : {&host, &guest}) {
    peer->advance_to(70);
    must(peer->recorder->close());
  }
  const Ran ran = cli("diff host.rwd guest.rwd");
  EXPECT_EQ(ran["name"], "ball100");
  EXPECT_EQ(ran["field"], "linear_velocity.x");
}

TEST_F(Resync, ToTheNextTickLeavesTheGuessesBeforeItUnconfirmed) {
  push_guest_at(27);
  guest.advance_to(30);
  resync_to(31);
  end_at(70);
  EXPECT_THAT(cli("diff host.rwd guest.rwd"), FailsWith(1, "unconfirmed"));
  EXPECT_EQ(ok("info copy.rwd")["unconfirmed"], "8");
}

TEST_F(Resync, FromLongAgoTakesTheLaterTicksBack) {
  push_guest_at(80);
  guest.advance_to(130);
  guest.before_step = {};
  resync_to(60);
  end_at(110);
  const Ran compared = ok("diff --strict host.rwd guest.rwd");
  EXPECT_EQ(compared["compared"], "111");
  EXPECT_EQ(compared["restores_b"], "1");
  EXPECT_EQ(compared["taken_back_b"], "62");
}

TEST_F(Resync, FromLongAgoKeepsTheDesyncThatItMends) {
  push_guest_at(59);
  guest.advance_to(130);
  resync_to(60);
  end_at(140);
  EXPECT_THAT(cli("diff host.rwd guest.rwd").out, HasSubstr("reason=diverged tick=60 cause=input"));
}

TEST_F(Resync, MayFollowOneAnotherInAnyDirection) {
  std::map<Tick, Snapshot> sent;
  for (const Tick tick : {20, 45, 50, 100, 101, 140}) {
    host.advance_to(tick);
    sent[tick] = Snapshot::from_bytes(must(host.ring.snapshot(tick).to_bytes()));
  }
  guest.advance_to(30);
  for (const auto& [tick, played] : std::vector<std::pair<Tick, Tick>>{
           {100, 20}, {50, 0}, {45, 70}, {101, 0}, {20, 1}, {50, 60}, {140, 0}}) {
    must(guest.ring.reset(sent.at(tick), tick));
    guest.advance_to(tick + played);
  }
  end_at(150);
  EXPECT_THAT(cli("diff --strict host.rwd guest.rwd"), Passes());
}

TEST_F(Resync, ANewMatchGetsANewFile) {
  const Snapshot start = guest.ring.snapshot(0);
  for (const Tick length : {40, 30}) {
    guest.advance_to(length);
    must(guest.ring.reset(start, 0));
  }
  end_at(20);
  EXPECT_EQ(ok("replay guest.earlier-1.rwd")["ticks"], "40");
  EXPECT_EQ(ok("replay guest.earlier-2.rwd")["ticks"], "30");
}

TEST_F(Resync, ANewMatchMayEndAtOnce) {
  const Snapshot start = guest.ring.snapshot(0);
  guest.advance_to(40);
  must(guest.ring.reset(start, 0));
  must(guest.recorder->close());
  EXPECT_EQ(ok("replay guest.earlier-1.rwd")["ticks"], "40");
  EXPECT_EQ(ok("replay guest.rwd")["ticks"], "0");
}

TEST_F(Resync, AGapMayFollowTheFirstTick) {
  guest.advance_to(3);
  must(guest.ring.rewind_to(0));
  must(guest.ring.resimulate_from(0));
  resync_to(50);
  end_at(80);
  EXPECT_EQ(ok("diff --strict host.rwd guest.rwd")["compared"], "32");
  EXPECT_THAT(cli("export guest.rwd --as csv -o poses.csv"), Passes());
  EXPECT_THAT(cli("view guest.rwd -o page.html"), Passes());
}

TEST_F(Resync, TheFileDoesNotEndAtATickThatNothingHasTakenItBackTo) {
  guest.advance_to(60);
  resync_to(20);
  EXPECT_THAT(outcome(guest.recorder->close(20)), HasSubstr("from 60 to 60"));
  must(guest.ring.advance());
  EXPECT_THAT(outcome(guest.recorder->close(20)), HasSubstr("from 21 to 21"));
  end_at(21);
}

TEST_F(Resync, MayFollowARewindToBeforeTheRecording) {
  for (const bool resyncs : {false, true}) {
    RingGame game;
    game.advance_to(5);
    game.record(scratch.path("late.rwd"));
    game.advance_to(6);
    must(game.ring.rewind_to(3));
    must(game.ring.resimulate_from(3));
    if (resyncs) {
      game.join(host, 0);
      game.advance_to(2);
    }
    EXPECT_THAT(outcome(game.recorder->close()), HasSubstr(resyncs ? "ok" : "no step to record"));
  }
}

TEST_F(Resync, ForgedJumpsAndMarksAreDamage) {
  guest.advance_to(30);
  resync_to(75);
  end_at(80);
  const std::string bytes = read("guest.rwd");
  const Index index = must(Recording::open(path)).index();
  Footer footer;
  std::memcpy(&footer, &bytes[bytes.size() - sizeof footer], sizeof footer);
  const std::vector<std::function<void(Index&)>> forgeries{
      [](Index& forged) { forged.gaps[0].last = 80; },
      [](Index& forged) { forged.gaps[0].first = 1; },
      [](Index& forged) { forged.unconfirmed[0].last = 81; }};
  for (const auto& spoil : forgeries) {
    Index forged = index;
    spoil(forged);
    Buffer chunk;
    must(append_chunk(ChunkKind::Index, forged, chunk));
    const std::string index_bytes(reinterpret_cast<const char*>(chunk.data()), chunk.size());
    scratch.write("forged.rwd", bytes.substr(0, footer.index_offset) + index_bytes +
                                    bytes.substr(bytes.size() - sizeof footer));
    EXPECT_THAT(outcome(Recording::open(scratch.path("forged.rwd"))), HasSubstr("does not fit"));
  }
  EXPECT_THAT(outcome(check_block({.digests = {1}, .unconfirmed = 2})),
              HasSubstr("more unconfirmed ticks"));
}

TEST_F(Resync, ACrashAfterItLosesNoEarlierTick) {
  guest.advance_to(120);
  resync_to(60);
  guest.advance_to(115);
  EXPECT_EQ(ok("recover guest.rwd.partial -o saved.rwd")["last_tick"], "100");
  EXPECT_THAT(cli("replay saved.rwd"), Passes());
}

}  // namespace
}  // namespace rwd::test

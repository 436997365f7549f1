// A game's recording shows every tick without Box2D. `make test-platforms` has files from a Box2D
// that really was edited.

#include "box2d2/replay/follow.h"
#include "box2d2/replay/player.h"
#include "check/recordings/open_run.h"
#include "rwd/rwd.h"

#include "support/chaos.h"
#include "support/cli.h"
#include "support/ring_game.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class StoredPoses : public Cli {
 protected:
  /// Writes NAME.rwd, and NAME-other.rwd, which does not replay.
  void record_yard(const std::string& name, Tick ticks, RecorderOptions options = {},
                   Tick kicked_at = -1) const {
    Yard yard(3);
    Recorder recorder(yard.world, scratch.path(name + ".rwd"), std::move(options));
    for (Tick tick = 0; tick < ticks; ++tick) {
      if (tick == kicked_at) yard.world.GetBodyList()->ApplyAngularImpulse(1, true);
      recorder.step(1.0F / 60, 8, 3);
    }
    must(recorder.close());
    copy_unplayable(name);
  }

  void copy_unplayable(const std::string& name) const {
    forge(scratch.path(name + ".rwd"), scratch.path(name + "-other.rwd"),
          {.header = make_unplayable});
  }

  /// Fails unless the poses of each tick match its digest.
  static Result<> show_every_tick(const std::string& path) {
    RWD_LET(run, open_world_run(path));
    for (Tick tick = 0; tick <= run->ticks().last_tick(); ++tick)
      RWD_TRY(run->frame(tick, Detail::Figures));
    return {};
  }

  void expect_following_equals_replay(const std::string& name) const {
    const Recording own = must(Recording::open(scratch.path(name + ".rwd")));
    const Recording other = must(Recording::open(scratch.path(name + "-other.rwd")));
    Player replay(own);
    Player follower(other);
    follower.allow_following();
    for (Tick tick = own.first_tick(); tick <= own.last_tick(); tick = own.tick_after(tick)) {
      must(replay.seek(tick));
      must(follower.seek(tick));
      ASSERT_TRUE(follower.simulation().is_following());
      State replayed = must(replay.capture())->state;
      State followed = must(follower.capture())->state;
      forget_hidden(replayed);
      forget_hidden(followed);
      ASSERT_EQ(comparison(replayed, followed), "equal") << "at tick " << tick;
    }
  }
};

TEST_F(StoredPoses, GiveAllThatAReplayGivesButHiddenState) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    Chaos chaos(seed);
    chaos.populate();
    Recorder recorder(chaos.world, scratch.path("run.rwd"),
                      {.tape = seed % 2 == 0 ? Tape::Full : Tape::Checked});
    for (int tick = 0; tick < 120; ++tick) {
      chaos.edit(tick);
      recorder.step(static_cast<float>(tick % 5) / 180, 4 + tick % 3, 3);
    }
    must(recorder.close());
    copy_unplayable("run");
    expect_following_equals_replay("run");
  }
}

TEST_F(StoredPoses, ABodyThatFallsAsleepLosesItsForce) {
  Yard yard(1);
  yard.world.SetAutoClearForces(false);
  yard.balls[0]->ApplyForceToCenter({0, -1}, true);
  Recorder recorder(yard.world, scratch.path("run.rwd"), {.keyframe_interval = 0});
  for (int tick = 0; tick < 90; ++tick) recorder.step(1.0F / 60, 8, 3);
  must(recorder.close());
  ASSERT_FALSE(yard.balls[0]->IsAwake());
  copy_unplayable("run");
  expect_following_equals_replay("run");
}

TEST_F(StoredPoses, DiffHandsNothingUncheckedToBox2D) {
  scratch.write("a.toml", "preset = \"bridge\"\nticks = 9");
  scratch.write("b.toml",
                "preset = \"bridge\"\nticks = 9\n[[input]]\ntick = 5\ndo = "
                "\"switch_preset\"\npreset = \"bridge\"");
  ok("record a.toml -o a.rwd");
  ok("record b.toml -o b.rwd");
  forge(scratch.path("b.rwd"), scratch.path("bad.rwd"),
        {.step = [](Tick, Input& input, StepResult&) {
          for (Scene& scene : input.scenes) scene.joints[0].def.body_a = 50'000'000;
        }});
  EXPECT_THAT(cli("diff a.rwd bad.rwd --no-strict"), FailsWith(2, "damaged"));
}

TEST_F(StoredPoses, FollowARingThroughRollbacksAndTicksOfSeveralSteps) {
  RingGame game;
  game.steps_in = [](Tick tick) { return static_cast<int>(tick % 3); };
  game.record(scratch.path("ring.rwd"));
  game.stumble_to(130, 1);
  must(game.recorder->close());
  copy_unplayable("ring");
  expect_following_equals_replay("ring");
}

TEST_F(StoredPoses, ARingsFileHasOneChain) {
  RingGame game;
  game.record(scratch.path("ring.rwd"));
  game.advance_to(40);
  must(game.recorder->close());
  const std::string chain = ok("info ring.rwd")["chain"];
  EXPECT_EQ(ok("replay ring.rwd")["chain"], chain);
  EXPECT_EQ(ok("diff ring.rwd ring.rwd")["chain"], chain);
  EXPECT_EQ(ok("export ring.rwd --as chain -o chain.csv")["chain"], chain);
}

TEST_F(StoredPoses, AreExportedAsAReplayWouldBe) {
  record_yard("run", 70);
  EXPECT_THAT(cli("replay run-other.rwd"), FailsWith(3, "fingerprint"));
  EXPECT_EQ(ok("info run-other.rwd")["poses"], "true");
  ok("export run.rwd --as csv -o replayed.csv");
  ok("export run-other.rwd --as csv -o stored.csv");
  EXPECT_EQ(read("stored.csv"), read("replayed.csv"));
  EXPECT_EQ(ok("export run.rwd --as trace -o trace.jsonl")["unreplayed_from"], "<none>");
  EXPECT_EQ(ok("export run-other.rwd --as trace -o trace.jsonl")["unreplayed_from"], "0");
}

TEST_F(StoredPoses, LetDiffAndViewExplainADesync) {
  record_yard("a", 70);
  record_yard("b", 70, {}, 33);
  const Ran replayed = cli("diff a.rwd b.rwd");
  ASSERT_EQ(replayed["input_field"], "angular_velocity");
  for (const std::string& files : Words{"a-other.rwd b-other.rwd", "a.rwd b-other.rwd"}) {
    const Ran ran = cli("diff " + files);
    for (const char* key :
         {"tick", "cause", "body", "field", "a", "b", "input_tick", "input_body", "input_field"})
      EXPECT_EQ(ran[key], replayed[key]) << files << ' ' << key;
  }
  EXPECT_THAT(ok("view a-other.rwd --against b-other.rwd -o page.html").verdict(),
              HasSubstr(" frames=71 "));
}

TEST_F(StoredPoses, TakeOverAtTheTickWhereAReplayGoesAnotherWay) {
  record_yard("run", 70);
  ok("export run.rwd --as csv -o replayed.csv");
  forge(scratch.path("run.rwd"), scratch.path("edited.rwd"),
        {.header = [](Header& header) { header.fingerprint.box2d = "2.4.2"; },
         .step =
             [](Tick tick, Input& input, StepResult&) {
               if (tick == 20) input.game->arguments.time_step = 0.001F;
             }});
  EXPECT_THAT(cli("replay edited.rwd"), FailsWith(3, "fingerprint"));
  ok("export edited.rwd --as csv -o stored.csv");
  EXPECT_EQ(read("stored.csv"), read("replayed.csv"));
  EXPECT_EQ(ok("export edited.rwd --as trace -o trace.jsonl")["unreplayed_from"], "21");
}

TEST_F(StoredPoses, ATimelineWatchesThem) {
  record_yard("run", 70);
  const Ran ran = shell(
      "printf 'begin\\npreview 37\\nexpect preview_tick=33\\nsave copy.rwd\\n' |"
      "rewind-cli timeline run-other.rwd");
  EXPECT_THAT(ran, Passes());
  EXPECT_THAT(ran.err, HasSubstr("does not replay here from tick 0 on"));
  EXPECT_THAT(cli("diff copy.rwd run.rwd"), Passes());
}

TEST_F(StoredPoses, ThatDoNotMatchTheirDigestAreDamaged) {
  record_yard("run", 20);
  forge(scratch.path("run-other.rwd"), scratch.path("bad.rwd"),
        {.step = [](Tick tick, Input& input, StepResult&) {
          if (tick == 3) input.game->moved.pop_back();
        }});
  const Ran ran = cli("export bad.rwd --as csv -o bad.csv");
  EXPECT_THAT(ran, FailsWith(2, "damaged"));
  EXPECT_THAT(ran.err, HasSubstr("tick 4: the stored poses do not match their digest"));
}

TEST_F(StoredPoses, CanBeLeftOutOfAFileThatThenShowsOnlyWhereItReplays) {
  record_yard("whole", 70);
  record_yard("small", 70, {.poses = false});
  EXPECT_LT(read("small.rwd").size(), read("whole.rwd").size());
  EXPECT_EQ(ok("info small.rwd")["poses"], "false");
  EXPECT_THAT(cli("diff small.rwd whole.rwd"), Passes());
  EXPECT_THAT(cli("export small.rwd --as csv -o small.csv"), Passes());
  EXPECT_THAT(cli("export small-other.rwd --as csv -o small.csv"), FailsWith(3, "fingerprint"));
}

TEST_F(StoredPoses, AnyChangedOrMissingByteIsNoticedAndWhatIsSavedCanBeShown) {
  record_yard("run", 4, {.keyframe_interval = 2});
  const std::string bytes = read("run-other.rwd");
  const std::string saved = scratch.path("saved.rwd");
  int recovered = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 1;
    for (const std::string& bad : {changed, bytes.substr(0, i)}) {
      const std::string partial = scratch.write("bad.rwd", bad);
      ASSERT_THAT(outcome(show_every_tick(partial)), Not("ok")) << i;
      std::filesystem::remove(saved);
      if (!recover(partial, saved)) continue;
      ++recovered;
      ASSERT_EQ(outcome(show_every_tick(saved)), "ok") << i;
    }
  }
  EXPECT_GT(recovered, 1000);
}

TEST_F(StoredPoses, OutliveAKilledGame) {
  record_failing("rwd-test-game killed");
  copy_unplayable("run");
  EXPECT_EQ(ok("info run-other.rwd")["ticks"], "73");
  expect_following_equals_replay("run");
}

}  // namespace
}  // namespace rwd::test

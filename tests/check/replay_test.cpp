#include "check/recordings/replay.h"

#include <cmath>

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class Replay : public Cli {
 protected:
  void forge_run(const Forgery& forgery) const {
    forge(scratch.path("run.rwd"), scratch.path("forged.rwd"), forgery);
  }

  Ran recorded = ok("record " + lab + " --ticks 230 -o run.rwd");
};

using Oracle = Replay;

void flip_digests(Tick tick, Input& /*input*/, StepResult& result) {
  result.digest ^= tick == 76 || tick == 160 ? 1 : 0;
}

TEST_F(Replay, SeeksFromTheNearestKeyframeToWhatSteppingGives) {
  const Ran sought = ok("replay run.rwd --to-tick 173 --dump a.json");
  EXPECT_THAT(sought.out,
              HasSubstr("REWIND_REPLAY_PASS tick=173 from_keyframe=150 restore_steps=23 digest="));
  const Ran stepped = ok("replay run.rwd --to-tick 173 --from-start --dump b.json");
  EXPECT_EQ(stepped["restore_steps"], "173");
  EXPECT_EQ(sought["chain"], ok("record " + lab + " --ticks 173 -o short.rwd")["chain"]);
  EXPECT_EQ(read("a.json"), read("b.json"));
}

TEST_F(Replay, NeverStepsAWholeKeyframeInterval) {
  for (const int tick : {0, 1, 49, 50, 199, 200, 230}) {
    EXPECT_EQ(ok(fmt::format("replay run.rwd --to-tick {}", tick))["restore_steps"],
              std::to_string(tick % 50));
  }
}

TEST_F(Replay, DumpsNamesAndFloatsThatReadBackExactly) {
  ok("replay run.rwd --to-tick 100 --dump tick.json");
  const Simulation simulation = simulate(rewind_lab(), 100);
  EXPECT_EQ(static_cast<float>(std::stod(shell("jq '.bodies[36].position[0]' tick.json").out)),
            simulation.world().poses()[36].position.x);
  EXPECT_EQ(shell("jq -c '[.tick, .bodies[0].name, .bodies[0].type, ([.bodies[] | select(.frozen)] "
                  "| length)]' tick.json")
                .out,
            "[100,\"ground\",\"static\",1]\n");
}

TEST_F(Replay, ATickPastTheEndNamesTheRange) {
  for (const std::string& arguments :
       Words{"replay run.rwd --to-tick 231", "oracle run.rwd --at 5,231"}) {
    const Ran ran = cli(arguments);
    EXPECT_THAT(ran, FailsWith(2, "usage"));
    EXPECT_THAT(ran.err, HasSubstr("from 0 to 230"));
  }
}

TEST_F(Replay, NamesTheEarliestWrongDigestWithAnyNumberOfJobs) {
  EXPECT_EQ(ok("replay run.rwd --jobs 3")["chain"], recorded["chain"]);
  forge_run({.step = flip_digests});
  for (const std::string& how : Words{"--jobs 1", "--jobs 4", "--from-start", "--to-tick 90"}) {
    const Ran ran = cli("replay forged.rwd " + how);
    EXPECT_THAT(ran, FailsWith(1, "diverged"));
    EXPECT_EQ(ran["tick"], "77");
  }
}

TEST_F(Replay, LeavesNoStretchOutWhenJobsTakeSeveralAtOnce) {
  ok("record bullets --ticks 40 --keyframe-interval 1 -o run.rwd");
  for (Tick wrong = 0; wrong < 40; ++wrong) {
    forge_run({.step = [&](Tick tick, Input&, StepResult& result) {
      result.digest ^= tick == wrong ? 1 : 0;
    }});
    EXPECT_EQ(
        value_in(replay(scratch.path("forged.rwd"), {.jobs = 2}).failure.value().facts, "tick"),
        std::to_string(wrong + 1));
  }
}

TEST_F(Replay, SeesAKeyframeThatDiffersOnlyInHiddenState) {
  forge_run({.keyframe = [](Keyframe& keyframe) {
    keyframe.state.bodies[0].sleep_time += keyframe.tick == 200 ? 1 : 0;
  }});
  const Ran ran = cli("replay forged.rwd");
  EXPECT_THAT(ran, FailsWith(1, "diverged"));
  EXPECT_EQ(ran["field"], "sleep_time");
  EXPECT_THAT(cli("oracle forged.rwd --at 210"), FailsWith(1, "diverged"));
}

TEST_F(Replay, TheSceneMustGiveTheFirstKeyframe) {
  forge_run({.header = [](Header& header) {
    header.scene->bodies[3].fixtures[0].def.friction = 0.125F;
  }});
  EXPECT_EQ(cli("replay forged.rwd")["tick"], "0");
}

TEST_F(Replay, AnotherFingerprintWarnsAndNeverExcuses) {
  const auto elsewhere = [](Header& header) { header.fingerprint.c_library = "musl"; };
  forge_run({.header = elsewhere});
  EXPECT_THAT(ok("replay forged.rwd").err, HasSubstr("another fingerprint"));
  forge_run({.header = elsewhere, .step = flip_digests});
  EXPECT_THAT(cli("replay forged.rwd"), FailsWith(3, "fingerprint"));
  EXPECT_THAT(cli("diff run.rwd forged.rwd"), FailsWith(3, "fingerprint"));
}

TEST_F(Replay, AForkHasItsOwnFingerprintAndItsPastKeepsTheParents) {
  forge_run({.header = [](Header& header) { header.fingerprint.c_library = "musl"; }});
  scratch.write("none.toml", "");
  ok("fork forged.rwd --at 100 --inputs none.toml -o child.rwd");
  ok("fork child.rwd --at 150 --inputs none.toml -o grandchild.rwd");
  for (const std::string& fork : Words{"child.rwd", "grandchild.rwd"}) {
    const Ran info = ok("info " + fork);
    EXPECT_EQ(info["fingerprint_match"], "true");
    EXPECT_THAT(info.err, HasSubstr("musl"));
    const auto replay_with_wrong_digest = [&](Tick at) {
      forge(scratch.path(fork), scratch.path("wrong.rwd"),
            {.step = [&](Tick tick, Input&, StepResult& step) {
              step.digest ^= tick == at ? 1 : 0;
            }});
      return cli("replay wrong.rwd");
    };
    EXPECT_THAT(replay_with_wrong_digest(60), FailsWith(3, "fingerprint"));
    EXPECT_THAT(replay_with_wrong_digest(160), FailsWith(1, "diverged"));
  }
}

TEST_F(Oracle, PassesExactRestores) {
  EXPECT_EQ(ok("oracle run.rwd --at 173,120,230").verdict(),
            "REWIND_ORACLE_PASS checked=3 follow=60 mismatches=0");
  EXPECT_EQ(ok("oracle run.rwd --every 23 --follow 30")["checked"], "11");
}

TEST_F(Oracle, FailsATeleportAndSaysWhenItShows) {
  const Ran ran = cli("oracle run.rwd --at 120,173 --restore teleport");
  EXPECT_THAT(ran, FailsWith(1, "diverged"));
  EXPECT_EQ(ran["mismatches"], "2");
  EXPECT_EQ(ran["diverged_tick"], "121");
  EXPECT_NE(ran["body"], "<none>");
}

TEST_F(Oracle, PicksTheTickWithTheMostContacts) {
  int most = 0;
  const Scenario scenario = rewind_lab();
  for (Simulation simulation = simulate(scenario, 0); simulation.tick() < 230;
       continue_to(simulation, scenario, simulation.tick() + 1)) {
    most = std::max(most, simulation.world().touching_contacts());
  }
  EXPECT_THAT(ok("oracle run.rwd").out, HasSubstr(fmt::format(" contacts={} ", most)));
}

TEST_F(Oracle, SaysSoWhenItHasNoScene) {
  forge_run({.header = [](Header& header) { header.scene.reset(); }});
  EXPECT_THAT(ok("oracle forged.rwd --at 60").err, HasSubstr("first keyframe"));
}

}  // namespace
}  // namespace rwd::test

#include <unistd.h>

#include "check/recordings/record.h"
#include "check/sweep/eval_checks.h"

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Eval = Cli;

TEST_F(Eval, PassesTheLabWithEveryKey) {
  const Ran ran = ok("eval " + lab);
  EXPECT_THAT(ran.verdict(), StartsWith("REWIND_EVAL_PASS workload=rewind-lab preset=pyramid_stack "
                                        "seed=20260916 ticks=600 run_twice=true "
                                        "scrub_chain=true scrub_restore_steps=20 oracle=true "
                                        "seed_control=true freeze=true canary=true "
                                        "warm_allocations=0 warm_ticks=300 restore_samples=40 "));
  for (const std::string& key : Words{"restore_p50_ms", "restore_p95_ms", "restore_max_ms",
                                      "restore_avg_steps", "advance_avg_usec"}) {
    EXPECT_GT(std::stod(ran[key]), 0) << key;
  }
}

TEST_F(Eval, ACheckThatDoesNotApplySaysSo) {
  scratch.write("s.toml", "ticks = 1\n[[body]]\ntype = \"static\"");
  const Ran ran = ok("eval s.toml");
  for (const std::string& key : Words{"preset", "seed_control", "freeze"})
    EXPECT_EQ(ran[key], "n/a");
}

TEST_F(Eval, FailsWhenTheSeedHasNoEffectOrTheRunExplodes) {
  scratch.write("s.toml",
                "ticks = 9\n[[body]]\nname = \"massless\"\n[[random]]\ndo = \"fling\"\nevery = 2");
  const Ran ran = cli("eval s.toml");
  EXPECT_THAT(ran, FailsWith(1, "unmet"));
  EXPECT_EQ(ran["seed_control"], "false");
  EXPECT_THAT(cli("eval \"$SOURCE/tests/data/explodes.toml\""), FailsWith(1, "non_finite"));
}

TEST_F(Eval, FailsOnAWarmAllocation) {
  Scenario scenario = rewind_lab();
  scenario.ticks = 20;
  std::uint64_t count = 0;
  EXPECT_THAT(outcome(evaluate(scenario, {.allocation_count = [&] { return ++count; }})),
              HasSubstr("unmet: warm_allocations"));
}

TEST_F(Eval, AStepThatTakesTooLongIsAHang) {
  scratch.write("s.toml", R"(preset = "ball_pit"
[world]
sub_steps = 256
velocity_iterations = 1000
[[body]]
position = [0, 60]
)" + copies_of("[[body.fixture]]\ncircle = 1\n", 60) +
                              "[[body]]\nposition = [0.1, 60]\n" +
                              copies_of("[[body.fixture]]\ncircle = 1\n", 60));
  const Ran ran = cli("eval s.toml --timeout 1");
  EXPECT_THAT(ran, FailsWith(1, "hang"));
  EXPECT_EQ(ran["tick"], "1");
}

TEST_F(Eval, ACheckThatHangsFailsAlone) {
  Scenario scenario = rewind_lab();
  scenario.ticks = 20;
  const Report report = evaluate(scenario, {[] { return static_cast<std::uint64_t>(pause()); },
                                            {.timeout = std::chrono::seconds(2)}});
  EXPECT_THAT(outcome(report), StartsWith("hang: warm_allocations: the run made no progress"));
  EXPECT_EQ(value_in(report.facts, "canary"), "true");
  EXPECT_EQ(value_in(report.facts, "restore_samples"), "40");
}

TEST_F(Eval, EachComparisonFailsOnARecordingThatIsOffByOneBit) {
  Scenario scenario = rewind_lab();
  scenario.ticks = 140;
  must(record(scenario, scratch.path("true.rwd")));
  forge(scratch.path("true.rwd"), scratch.path("off.rwd"),
        {.step = [](Tick tick, Input&, StepResult& result) {
          result.digest ^= tick == 130 ? 1 : 0;
        }});
  const Recording recording = must(Recording::open(scratch.path("off.rwd")));
  const std::string folder = scratch.path();
  const EvalOptions options;
  Evaluation eval{scenario, scenario.expectations, recording, folder, options};
  for (const Check check : {check_run_twice, check_scrub_chain, check_oracle, check_freeze}) {
    EXPECT_THAT(outcome(check(eval)), StartsWith("diverged"));
  }
}

TEST(Canary, FailsIfThePlantedBitChangesNothing) {
  const Scratch scratch;
  Scenario scenario = rewind_lab();
  scenario.ticks = 10;
  must(record(scenario, scratch.path("run.rwd")));
  const Recording recording = must(Recording::open(scratch.path("run.rwd")));
  const Keyframe unchanged = keyframe_of(simulate(scenario, 5));
  EXPECT_THAT(outcome(check_is_caught(recording, unchanged, 36, scratch.path("canary.rwd"))),
              HasSubstr("went unnoticed"));
}

}  // namespace
}  // namespace rwd::test

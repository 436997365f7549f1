#include <csignal>

#include <unistd.h>

#include "check/process/workers.h"
#include "check/scenario_run/scenario_run.h"
#include "check/sweep/trial.h"

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using Sweep = Cli;

TEST(LastStates, DifferWhereAnIncompleteRestoreHasMovedNothingYet) {
  Scenario scenario = rewind_lab();
  scenario.ticks = 6;
  const auto run = [&](Interleaving how) { return run_for_digests(scenario, {how}, no_progress); };
  const TaskResult tight = run(Interleaving::Tight);
  EXPECT_FALSE(judge_last_states(tight, run(Interleaving::Reload)));
  EXPECT_FALSE(judge(tight, run(Interleaving::Teleport)));
  EXPECT_EQ(judge_last_states(tight, run(Interleaving::Teleport)).value().tick, 6);
}

TEST_F(Sweep, AllEightInterleavingsGiveTheChainOfARecordingAndDoTheirWork) {
  const std::string chain = ok("record " + lab + " --ticks 200 -o a.rwd")["chain"];
  const Ran ran = ok("sweep " + lab + " --ticks 200");
  EXPECT_THAT(ran.verdict(), HasSubstr(" runs=8 failed=0 distinct_chains=1"));
  const std::map<std::string, std::string> work{{"tight", "steps"},      {"frames", "queries"},
                                                {"scrub", "restores"},   {"rollback", "restores"},
                                                {"reload", "handovers"}, {"process", "handovers"},
                                                {"alternate", "worlds"}, {"threads", "worlds"}};
  for (const std::string& line : ran.lines()) {
    if (line == ran.verdict()) break;
    EXPECT_EQ(value_of(line, "chain"), chain);
    EXPECT_GE(std::stoi(value_of(line, work.at(value_of(line, "interleaving")))), 2) << line;
  }
  // Each tick's own step, and the 3 before it that exist.
  EXPECT_THAT(ok("sweep bridge --ticks 10 --interleavings rollback --rollback-ticks 3").out,
              HasSubstr(" steps=34 restores=10 "));
}

TEST_F(Sweep, EveryInterleavingRecordsTheSameFile) {
  scratch.write("s.toml",
                "preset = \"machines\"\nticks = 120\n[[input]]\ntick = 70\ndo = "
                "\"switch_preset\"\npreset = \"bullets\"\n"
                "[[random]]\ndo = \"destroy\"\nevery = 9\n[[random]]\ndo = \"freeze\"\nevery = "
                "7\nduration = 20");
  ok("record s.toml -o tight.rwd");
  for (const std::string& name :
       Words{"frames", "scrub", "rollback", "reload", "process", "alternate", "threads"}) {
    ok("record s.toml -o other.rwd --interleaving " + name);
    EXPECT_TRUE(read("other.rwd") == read("tight.rwd")) << name;
  }
}

TEST_F(Sweep, TheThreeMistakesFailWithABodyAndACommandThatReproduces) {
  const Ran ran =
      cli("sweep " + lab +
          " --seeds 3 --ticks 200 --interleavings teleport,reuse,reorder --failures out");
  ASSERT_THAT(ran, FailsWith(1, "diverged"));
  ASSERT_EQ(ran["failed"], "3");
  for (const std::string& line : ran.lines()) {
    if (line == ran.verdict()) break;
    EXPECT_NE(value_of(line, "field"), "<none>") << line;
    EXPECT_EQ(value_of(shell(value_of(line, "reproduce")).out, "tick"), value_of(line, "tick"));
    const std::string stem = "out/seed-3-" + value_of(line, "interleaving");
    EXPECT_EQ(cli(fmt::format("diff {0}.reference.rwd {0}.rwd", stem))["field"],
              value_of(line, "field"));
    EXPECT_THAT(read(stem + ".diff.txt"), HasSubstr("REWIND_DIFF_FAIL"));
  }
}

TEST_F(Sweep, AMistakePassesWhereItDoesNoHarm) {
  scratch.write("s.toml", "ticks = 30\n[[body]]\n[[body.fixture]]\ncircle = 1");
  EXPECT_THAT(cli("sweep s.toml --interleavings teleport,reuse,reorder"), Passes());
}

TEST_F(Sweep, OutputDoesNotDependOnJobs) {
  const std::string sweep =
      "sweep " + lab + " --ticks 40 --seeds 1..3,9 --interleavings rollback,tight,teleport --jobs ";
  const Ran one = cli(sweep + "1");
  EXPECT_EQ(one["runs"], "12");
  EXPECT_EQ(one.out, cli(sweep + "5").out);
}

TEST_F(Sweep, ShardsUnderGnuParallelSplitTheWorkExactly) {
  const std::string sweep =
      "rewind-cli sweep " + lab + " --ticks 30 --seeds 1..5 --interleavings tight,reload";
  const Ran whole = shell(sweep + " | grep REWIND_RUN");
  ASSERT_EQ(whole.lines().size(), 10U);
  EXPECT_EQ(shell("HOME=$PWD parallel --keep-order -q " + sweep +
                  " --shard {}/3 ::: 1 2 3 | grep REWIND_RUN")
                .out,
            whole.out);
  for (const std::string& shard : Words{"0/3", "4/3", "3", "1/11"})
    EXPECT_THAT(shell(sweep + " --shard " + shard), FailsWith(2, "usage"));
}

TEST_F(Sweep, ARunThatGoesNonFiniteFailsAndTheRestGoOn) {
  const Ran ran = cli("sweep \"$SOURCE/tests/data/explodes.toml\" --failures out");
  EXPECT_THAT(ran, FailsWith(1, "non_finite"));
  EXPECT_EQ(ran["failed"], "8");
  EXPECT_THAT(ran.out, HasSubstr("interleaving=process reason=non_finite tick=21 body=1"));
  EXPECT_EQ(ok("replay out/seed-0-scrub.rwd")["tick"], "20");
}

TEST(Workers, ACrashOrAHangFailsAloneAndNamesItsTick) {
  std::vector<std::string> outcomes;
  const Task task = [](std::size_t index, const Progress& alive) {
    must(alive(41, 0));
    if (index == 0) pause();
    if (index == 1) raise(SIGKILL);
    return TaskResult{};
  };
  must(run_in_workers(
      3, task,
      [&](std::size_t, const TaskResult& result) { outcomes.push_back(outcome(result.report)); },
      {.jobs = 2, .timeout = std::chrono::seconds(2)}));
  EXPECT_THAT(outcomes,
              testing::ElementsAre(
                  HasSubstr("hang: tick 42"),
                  HasSubstr("engine_fault: tick 42: the run was ended by signal 9"), "ok"));
}

TEST(ScenarioRun, ATickThatGivesAnotherResultTheSecondTimeFails) {
  const Scenario scenario = rewind_lab();
  DigestSink sink;
  RunCounters counters;
  ScenarioRun run(scenario, sink, counters);
  must(run.start(Simulation::start(scenario.scene)));
  must(run.advance_to(40));
  run.restore(keyframe_of(simulate(scenario, 30)), RestoreMode::Teleport);
  EXPECT_THAT(outcome(run.advance_to(40)), HasSubstr("diverged: tick 31 was simulated twice"));
}

}  // namespace
}  // namespace rwd::test

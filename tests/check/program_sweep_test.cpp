#include <sys/wait.h>

#include "check/process/process.h"
#include "check/program/program_interleaving.h"

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class ProgramSweep : public Cli {
 protected:
  /// The script gets the seed as $1 and {out} as $2.
  [[nodiscard]] Ran sweep_script(const std::string& options, const std::string& script) const {
    scratch.write("game.sh", script);
    return cli("sweep " + options + " -- sh game.sh {seed} {out}");
  }

  /// Whether any process whose id is in the file `pids` still exists.
  [[nodiscard]] bool any_survivor() const {
    EXPECT_FALSE(read("pids").empty());
    return !shell("for pid in $(cat pids); do grep -sv ') Z ' /proc/$pid/stat; done").out.empty();
  }
};

TEST_F(ProgramSweep, ASoundProgramPassesAllFivePreloadedAndByItsLog) {
  for (const std::string& log : Words{"", " {out}"}) {
    const Ran ran = ok("sweep --seeds 1..2 -- rwd-test-habits sound {seed}" + log);
    EXPECT_THAT(ran.verdict(),
                HasSubstr("program=rwd-test-habits runs=10 failed=0 distinct_chains=2"));
    EXPECT_THAT(ran.lines()[3], testing::AllOf(HasSubstr("seed=1 interleaving=one_core "),
                                               HasSubstr(" last_tick=20 "), HasSubstr(" cores=1")));
  }
  EXPECT_EQ(shell("ls").out, "");
}

class PlantedHabit : public ProgramSweep, public testing::WithParamInterface<std::string> {};

TEST_P(PlantedHabit, IsFoundByItsInterleavingAndReproduced) {
  const std::string& habit = GetParam();
  if (habit == "one_core" && usable_cores() < 2) GTEST_SKIP() << "it takes two processors";
  if (RWD_SANITIZED && (habit == "addresses" || habit == "memory"))
    GTEST_SKIP() << "it takes glibc's malloc";
  const std::map<std::string, std::string> causes{{"again", "not seeded"},
                                                  {"addresses", "by pointer"},
                                                  {"memory", "never initialised"},
                                                  {"one_core", "number of threads"},
                                                  {"slow", "from the clock"}};
  for (const std::string& log : Words{"", " {out}"}) {
    const Ran ran =
        cli(fmt::format("sweep --seeds 3 --interleavings {0} --failures out -- "
                        "rwd-test-habits {0} {{seed}}{1}",
                        habit, log));
    ASSERT_THAT(ran, FailsWith(1, "diverged"));
    EXPECT_EQ(ran["failed"], "1");
    const std::string line = ran.lines().at(ran.lines().size() - 2);
    EXPECT_THAT(line, HasSubstr("FAIL seed=3 interleaving=" + habit + " reason=diverged tick=10 "));
    EXPECT_EQ(value_of(line, "body"), log.empty() ? "0" : "crate");
    EXPECT_THAT(ran.err, HasSubstr(causes.at(habit)));
    EXPECT_EQ(value_of(shell(value_of(line, "reproduce")).out, "tick"), "10");
    const std::string stem = "out/seed-3-" + habit;
    EXPECT_EQ(cli(fmt::format("diff {0}.reference.{1} {0}.{1}", stem,
                              log.empty() ? "rwd" : "log"))["tick"],
              "10");
    EXPECT_THAT(read(stem + ".diff.txt"), HasSubstr("first differ at tick 10"));
    EXPECT_TRUE(exists(stem + ".html"));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, PlantedHabit,
                         testing::Values("again", "addresses", "memory", "one_core", "slow"),
                         [](const auto& habit) { return habit.param; });

TEST(Slow, PausesAtOnceAndThenEveryTenthOfASecond) {
  using namespace std::chrono_literals;
  Random random(1);
  EXPECT_LT(time_to_next_pause(0us, random), 1ms);
  for (std::chrono::microseconds ran(0); ran < 60s;) {
    const std::chrono::microseconds slice = time_to_next_pause(ran, random);
    ASSERT_LE(slice, 100ms);
    ASSERT_GE(slice, ran < 1s ? 100us : 50ms);
    ran += slice;
  }
}

TEST_F(ProgramSweep, BlamesNoOtherHabitForARunThatNeverRepeats) {
  const Ran ran = cli("sweep --interleavings again,memory -- rwd-test-habits again 1 {out}");
  EXPECT_EQ(ran["failed"], "2");
  EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("mend that first"),
                                      testing::Not(HasSubstr("never initialised"))));
}

TEST_F(ProgramSweep, AgainFindsAGameThatIsSeededWithTheSecond) {
  // The hardest case is a reference run that ends just as a second begins.
  scratch.write("game.sh", R"(
    second() { now=${EPOCHREALTIME%[.,]*}; }
    second; start=$now
    if mkdir reference; then while ((now == start)); do second; done; fi
    echo 0 $now >"$1")");
  EXPECT_THAT(cli("sweep --interleavings again -- bash game.sh {out}"), FailsWith(1, "diverged"));
}

TEST_F(ProgramSweep, OneCoreIsWhatEveryWayOfCountingGives) {
  if (usable_cores() < 2) GTEST_SKIP() << "it takes two processors";
  for (const std::string& count : Words{"nproc", "getconf _NPROCESSORS_ONLN"})
    EXPECT_EQ(
        value_of(sweep_script("--interleavings one_core", "echo 0 $(" + count + ") >\"$2\"").out,
                 "digest_b"),
        "0000000000000001");
}

TEST_F(ProgramSweep, ALogThatProvesNothingDoesNotPass) {
  for (const auto& [log, reason] :
       std::map<std::string, std::string>{{R"(0 $$\n1 b\n0 a\n)", "bad_input"},
                                          {"0 a\\n1 a\\n", "no_evidence"},
                                          {"tick,id,x\\n0,1,nan\\n", "non_finite"}}) {
    EXPECT_EQ(
        sweep_script("--interleavings memory", fmt::format(R"(printf "{}" >"$2")", log))["reason"],
        reason);
  }
  const Ran ran = sweep_script("--interleavings memory --rollback --ignore-fields pid",
                               R"(printf "tick,pid,x\n0,$$,0\n1,$$,$$\n1,$$,1\n2,0,$$\n" >"$2")");
  EXPECT_THAT(ran.lines().at(0), HasSubstr("reason=diverged tick=2 "));
  EXPECT_EQ(value_of(shell(value_of(ran.lines()[0], "reproduce")).out, "tick"), "2");
}

TEST_F(ProgramSweep, FailsIfTheSeedDoesNotReachTheGame) {
  const std::string deaf = R"(echo 0 ab >"$2")";
  EXPECT_THAT(sweep_script("--seeds 1..2 --interleavings memory", deaf),
              FailsWith(1, "no_evidence"));
  EXPECT_THAT(sweep_script("--seeds 1 --interleavings memory", deaf), Passes());
  EXPECT_EQ(
      sweep_script("--seeds 1..2 --interleavings memory --goldens g --update", deaf)["updated"],
      "0");
  EXPECT_THAT(
      sweep_script("--seeds 1..2 --interleavings memory", R"(echo "tick=$1 event=landed" >"$2")"),
      Passes());
}

TEST_F(ProgramSweep, FailsOnHiddenStateUnlessNotStrict) {
  const Ran ran =
      cli("sweep --interleavings memory --goldens g --update -- rwd-test-habits hidden 1");
  EXPECT_THAT(ran.lines().at(0),
              testing::ContainsRegex("reason=diverged tick=10 .*friction.* visible_tick=none"));
  EXPECT_FALSE(exists("g/seed-0.rwd"));
  EXPECT_THAT(cli("sweep --interleavings memory --no-strict -- rwd-test-habits hidden 1"),
              Passes());
}

TEST_F(ProgramSweep, AddressesReachesAWorkerThread) {
  if (RWD_SANITIZED) GTEST_SKIP() << "it takes glibc's malloc";
  EXPECT_THAT(cli("sweep --interleavings addresses -- rwd-test-habits worker 1"),
              FailsWith(1, "diverged"));
}

TEST_F(ProgramSweep, PairsWorldsByWhatTheyAreAndNotByTheirOrder) {
  const auto sweep = [&](const std::string& options, const std::string& second) {
    scratch.write("game.sh", R"(play() { rwd-test-habits "$@"; }
if [ "$MALLOC_PERTURB_" ]; then play )" +
                                 second + "; play sound 1; else play sound 1; play sound 2; fi");
    return cli("sweep --interleavings memory " + options + " -- sh game.sh");
  };
  EXPECT_THAT(sweep("", "sound 2"), Passes());
  EXPECT_THAT(sweep("--failures out", "changed 2").lines().at(0),
              testing::ContainsRegex(
                  "diverged tick=10 .* world=2 world_b=1 .*recording=out/seed-0-memory.rwd"));
}

TEST_F(ProgramSweep, AFailureIsOfTheWorldThatFailed) {
  const Ran ran =
      cli("sweep --interleavings memory --failures out -- sh -c "
          "'rwd-test-habits sound 1; env ${MALLOC_PERTURB_:+EXPLODE=1} rwd-test-game'");
  EXPECT_THAT(
      ran.lines().at(0),
      testing::ContainsRegex("reason=non_finite .* world=2 .*recording=out/seed-0-memory.2.rwd"));
  EXPECT_THAT(read("out/seed-0-memory.html"), HasSubstr("seed-0-memory.2.rwd"));
}

TEST_F(ProgramSweep, ACrashDoesNotHideAnEarlierDivergence) {
  for (const std::string& log : Words{"", " {out}"}) {
    const Ran ran =
        cli("sweep --interleavings memory --failures out -- rwd-test-habits crash 1" + log);
    EXPECT_THAT(ran.lines().at(0),
                testing::ContainsRegex("reason=program_failed .*diverged_tick=10 tick=10 "));
    EXPECT_THAT(ran.err,
                testing::AllOf(HasSubstr("signal 9"), HasSubstr("first differ at tick 10")));
  }
  const Ran cut = sweep_script(
      "--interleavings memory",
      R"(printf 'tick,x\n0,1\n1,2' >"$2"; [ "$MALLOC_PERTURB_" ] && exit 1; printf '5\n2,3\n' >>"$2")");
  EXPECT_THAT(cut, FailsWith(1, "program_failed"));
  EXPECT_EQ(value_of(cut.out, "diverged_tick"), "<none>");
}

TEST_F(ProgramSweep, APassRemovesTheFilesOfItsOwnOlderFailure) {
  const std::string sweep = "sweep --interleavings memory --failures out ";
  EXPECT_EQ(cli(sweep + "--seeds 1,10 -- rwd-test-habits again {seed}")["failed"], "2");
  scratch.write("out/seed-1-memory.notes", "mine");
  ok(sweep + "--seeds 1 -- rwd-test-habits sound {seed}");
  EXPECT_EQ(shell("ls out/seed-1-*").out, "out/seed-1-memory.notes\n");
  EXPECT_TRUE(exists("out/seed-10-memory.html"));

  EXPECT_THAT(cli("sweep bridge --ticks 90 --interleavings teleport --failures scenes"),
              FailsWith(1, "diverged"));
  scratch.write("still.toml", "ticks = 2\n[[body]]\nmass = 1");
  ok("sweep still.toml --interleavings teleport --failures scenes");
  EXPECT_EQ(shell("ls scenes").out, "");
}

TEST(Slow, KnowsWhenItHasPausedNoLiveProgram) {
  const ChildProcesses programs;
  const pid_t ended = must(launch({.arguments = {"true"}}));
  siginfo_t status{};
  waitid(P_PID, ended, &status, WEXITED | WNOWAIT);
  const ImposedInterleaving slow(ProgramInterleaving::Slow, 1, programs, "");
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  EXPECT_TRUE(slow.has_missed());
  must(launch({.arguments = {"sleep", "600"}}));
  while (slow.has_missed()) std::this_thread::yield();
}

TEST_F(ProgramSweep, AProgramMaySignalItsOwnGroup) {
  EXPECT_THAT(sweep_script("--interleavings memory",
                           R"(trap '' TERM; kill 0; sleep 0.05; echo 0 ab >"$2")"),
              Passes());
}

TEST_F(ProgramSweep, ARunThatFailsHangsOrWritesNothingFailsAlone) {
  const Ran ran = sweep_script(
      "--seeds 1..7 --interleavings memory --timeout 2 --failures out --junit j.xml", R"(
    case $1 in
      2) echo 'no level <2>' >&2; echo 0 ab >"$2"; exit 3 ;;
      3) kill -SEGV $$ ;;
      4) echo $$ >>pids; trap '' TERM; exec sleep 600 ;;
      5) : >"$2" ;;
      6) echo tick,x >"$2" ;;
      *) echo 0 a$1 >"$2" ;;
    esac)");
  EXPECT_THAT(ran, FailsWith(1, "program_failed"));
  Words reasons;
  for (const std::string& line : ran.lines()) reasons.push_back(value_of(line, "reason"));
  EXPECT_EQ(reasons, (Words{"<none>", "program_failed", "program_failed", "hang", "no_output",
                            "bad_input", "<none>", "program_failed"}));
  EXPECT_EQ(value_of(ran.lines()[2], "program_exit"), "139");
  EXPECT_THAT(value_of(ran.lines()[3], "reproduce"), HasSubstr("--timeout 2"));
  EXPECT_THAT(ran.err, HasSubstr("out/seed-6-memory.reference.log: it has no record of any tick"));
  EXPECT_EQ(read("out/seed-2-memory.printed.txt"), "no level <2>\n");
  EXPECT_THAT(shell("xmllint --xpath 'string(//failure)' j.xml").out, HasSubstr("no level <2>"));
  EXPECT_FALSE(any_survivor());
}

TEST_F(ProgramSweep, SaysWhenAFailureHasNoPage) {
  ASSERT_EQ(shell("mkdir -p out/seed-0-memory.html").status, 0);
  const Ran ran = sweep_script("--interleavings memory --failures out", "exit 3");
  EXPECT_THAT(ran, FailsWith(1, "program_failed"));
  EXPECT_THAT(ran.err, HasSubstr("Not all of its files could be kept: the page: "));
}

TEST_F(ProgramSweep, APreloadedProgramMustStepAWorldAndEndWell) {
  const std::string sweep = "sweep --interleavings memory --failures out ";
  EXPECT_THAT(cli(sweep + "-- true"), FailsWith(1, "no_output"));
  EXPECT_THAT(cli(sweep + "-- rwd-test-game fails"), FailsWith(1, "program_failed"));
  EXPECT_THAT(cli(sweep + "--timeout 2 -- rwd-test-game waits"), FailsWith(1, "hang"));
  EXPECT_EQ(ok("replay out/seed-0-memory.rwd")["tick"], "73");
  EXPECT_THAT(shell("EXPLODE=1 rewind-cli " + sweep + "-- rwd-test-game"),
              FailsWith(1, "non_finite"));
  EXPECT_THAT(ok(sweep + "--ticks 25 -- rwd-test-game forever").out, HasSubstr(" last_tick=25 "));
}

TEST_F(ProgramSweep, EveryWorldAndEveryTickCounts) {
  const std::string sweep = "sweep --interleavings one_core,memory -- sh -c ";
  const Ran second =
      cli(sweep + "'rwd-test-habits sound 1; rwd-test-habits sound 1${MALLOC_PERTURB_:+1}'");
  EXPECT_THAT(second.out, HasSubstr(" worlds=2 "));
  EXPECT_THAT(second.out, testing::ContainsRegex("memory reason=diverged .* world=2 "));
  EXPECT_THAT(cli(sweep + "'rwd-test-worlds many ${MALLOC_PERTURB_:-1}'"), FailsWith(1, "length"));
  EXPECT_THAT(sweep_script("--interleavings memory",
                           R"(printf "0 a\n${MALLOC_PERTURB_:+1 b\n}2 c\n" >"$2")"),
              FailsWith(1, "length"));
}

TEST_F(ProgramSweep, NoChildOutlivesTheSweep) {
  const std::string daemon =
      "setsid sh -c 'echo $$ >>pids; touch $0.up; exec sleep 600' \"$2\" &\n"
      "until [ -e \"$2.up\" ]; do sleep 0.01; done\n";
  EXPECT_THAT(sweep_script("--interleavings memory,slow", daemon + "echo 0 ab >\"$2\""), Passes());
  EXPECT_FALSE(any_survivor());
  scratch.write("game.sh", daemon + "touch started; exec sleep 600");
  for (const std::string& signal : Words{"TERM", "KILL"}) {
    const Ran ran = shell(
        "rm -f pids started; TMPDIR=$PWD rewind-cli sweep --jobs 1 -- sh game.sh 1 {out} & "
        "sweep=$!\n"
        "until [ -e started ]; do sleep 0.01; done; kill -" +
        signal +
        " $sweep; wait $sweep\n"
        "for _ in $(seq 500); do [ -e /proc/$(cat pids) ] && sleep 0.01; done");
    EXPECT_FALSE(any_survivor()) << signal;
    EXPECT_EQ(ran.out.find("reason=interrupted") != std::string::npos, signal == "TERM");
  }
}

TEST_F(ProgramSweep, SparesAChildThatItDidNotStart) {
  scratch.write("game.sh", "echo 0 ab >\"$1\"");
  EXPECT_THAT(
      shell("(exec rewind-cli sweep --interleavings memory -- sh game.sh {out} > >(cat)) | cat"),
      Passes());
}

TEST_F(ProgramSweep, ArgumentsReachTheProgramAsTheyAre) {
  scratch.write("game.sh", R"(printf '%s\n' "$1" "$2" >words; echo 0 ab >"${3#--log=}"; exit 1)");
  const Ran ran =
      cli("sweep --seeds 9007199254740993 --interleavings memory -- sh game.sh '$(touch x) "
          "'\\''{seed}' '' --log={out}");
  EXPECT_EQ(read("words"), "$(touch x) '9007199254740993\n\n");
  EXPECT_EQ(shell("rm words; " + value_of(ran.lines()[0], "reproduce")).status, 1);
  EXPECT_EQ(read("words"), "$(touch x) '9007199254740993\n\n");
  EXPECT_FALSE(exists("x"));
}

TEST_F(ProgramSweep, GoldensCatchAChangeThatRepeats) {
  for (const std::string& log : Words{"", " {out}"}) {
    const auto sweep = [&](const std::string& options, const std::string& habit) {
      return cli(fmt::format(
          "sweep --interleavings memory --goldens g {} -- rwd-test-habits {} {{seed}}{}", options,
          habit, log));
    };
    EXPECT_EQ(sweep("--seeds 1..2 --update", "sound")["updated"], "2");
    EXPECT_EQ(shell("ls g").out,
              log.empty() ? "seed-1.rwd\nseed-2.rwd\n" : "seed-1.log\nseed-2.log\n");
    EXPECT_THAT(sweep("--seeds 1..2", "sound"), Passes());
    EXPECT_THAT(sweep("--seeds 1..3", "sound"), FailsWith(1, "no_golden"));
    EXPECT_THAT(sweep("--seeds 1 --update", "again"), FailsWith(1, "diverged"));
    EXPECT_THAT(sweep("--seeds 1", "sound"), Passes());
    const Ran changed = sweep("--seeds 1 --failures out", "changed");
    EXPECT_THAT(changed.lines().at(1),
                HasSubstr("REWIND_GOLDEN_FAIL seed=1 reason=diverged tick=10 "));
    EXPECT_THAT(shell(value_of(changed.lines()[1], "reproduce")), FailsWith(1, "diverged"));
    EXPECT_TRUE(exists("out/seed-1-golden.diff.txt"));
  }
}

TEST_F(ProgramSweep, ShardsAndJobsChangeNoLine) {
  const std::string options =
      "--seeds 1..20 --interleavings one_core,memory --goldens g --update --pattern 'at {tick}: "
      "{digest}' ";
  const auto lines = [&](const std::string& more) {
    const Ran ran = sweep_script(options + more, R"(echo "at 0: $1" >"$2")");
    Words found = ran.lines();
    found.pop_back();
    return found;
  };
  Words whole = lines("--jobs 1");
  ASSERT_EQ(whole.size(), 60U);
  EXPECT_EQ(lines("--jobs 3"), whole);
  Words parts;
  for (const std::string& shard : Words{"1/3", "2/3", "3/3"})
    std::ranges::copy(lines("--shard " + shard), std::back_inserter(parts));
  EXPECT_THAT(parts, testing::UnorderedElementsAreArray(whole));
}

TEST_F(ProgramSweep, RefusesWhatCouldOnlyMislead) {
  for (const std::string& arguments :
       Words{"", "bridge -- true", "--seeds 1..2 -- true {out}", "--ticks 5 -- true {out}",
             "--update -- true", "--interleavings rollback -- true", "--rollback-ticks 3 -- true",
             "bridge --interleavings again", "bridge --goldens g", "bridge --rollback",
             "bridge --strict --no-strict"}) {
    EXPECT_THAT(cli("sweep " + arguments), FailsWith(2, "usage")) << arguments;
  }
  for (const std::string& log : Words{"", " {out}"}) {
    const Ran missing = cli("sweep --seeds 1..99 -- ./no-such-game {seed}" + log);
    EXPECT_THAT(missing, FailsWith(2, "io"));
    EXPECT_EQ(missing.lines().size(), 1U);
  }
}

TEST_F(ProgramSweep, AScenarioMayStillFollowTheDashes) {
  scratch.write("-s.toml", "preset = 'bridge'");
  for (const std::string& scenario : Words{"-s.toml", "bridge"})
    EXPECT_NE(ok("sweep --ticks 2 --interleavings tight -- " + scenario)["scenario"], "<none>");
}

}  // namespace
}  // namespace rwd::test

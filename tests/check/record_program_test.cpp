#include <csignal>

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using RecordProgram = Cli;

TEST_F(RecordProgram, PassesOnOutputAndStatusAndChangesNothing) {
  const Ran ran = record_failing("rwd-test-game fails '[a,b]' --json");
  EXPECT_EQ(ran.lines().size(), 1U);
  EXPECT_EQ(ran["program_exit"], "7");
  EXPECT_THAT(ran.err, testing::StartsWith(shell("rwd-test-game").out));
  EXPECT_EQ(ok("replay run.rwd")["tick"], "60");
  EXPECT_EQ(shell("ls").out, "run.rwd\n");
}

TEST_F(RecordProgram, KeepsEveryTickOfAProgramThatIsKilled) {
  EXPECT_EQ(record_failing("rwd-test-game killed")["program_exit"], "137");
  EXPECT_EQ(ok("replay run.rwd")["tick"], "73");
}

TEST_F(RecordProgram, StoresTheSignalThatEndedTheProgram) {
  const std::string signal = std::to_string(SIGUSR1);
  for (const std::string& command :
       Words{"rwd-test-worlds crashes 1", "sh -c 'rwd-test-worlds crashes 1; exit'",
             "sh -c '(sleep 0.1; exec rwd-test-worlds crashes 1) &'"}) {
    EXPECT_EQ(record_failing(command)["world"], "2");
    const Ran cut_short = ok("info run.2.rwd");
    EXPECT_THAT(cut_short.verdict(), HasSubstr(" stopped=signal signal=" + signal)) << command;
    EXPECT_THAT(cut_short.err, HasSubstr("was ended by signal " + signal));
    const Ran complete = ok("info run.rwd");
    EXPECT_EQ(complete["signal"], signal);
    EXPECT_EQ(complete["stopped"], "program_failed");
  }
  EXPECT_EQ(ok("recover run.2.rwd -o again.rwd")["signal"], signal);
  EXPECT_EQ(record_failing("sh -c 'rwd-test-game fails; exit'")["signal"], "<none>");
}

TEST_F(RecordProgram, ReplaysAGameThatChangesTheSolver) {
  for (const std::string& from : Words{"0", "20", "99"}) {
    ok(fmt::format("record -o {0}.rwd -- rwd-test-worlds solver {0}", from));
    EXPECT_THAT(cli("replay " + from + ".rwd"), Passes());
    EXPECT_EQ(ok("info " + from + ".rwd")["fingerprint_match"], "true");
  }
  EXPECT_EQ(cli("diff 20.rwd 99.rwd")["input_field"], "block_solve");
}

TEST_F(RecordProgram, RefusesASecondRunIntoTheSameFile) {
  const Ran ran = shell(
      "rewind-cli record -o run.rwd -- sh -c 'rwd-test-game; until [ -e go ]; do sleep 0.05; done' "
      ">first 2>log &\n"
      "until grep -qs y= log; do sleep 0.05; done\n"
      "rewind-cli record -o run.rwd -- touch started; status=$?; touch go; wait; exit $status");
  EXPECT_THAT(ran, FailsWith(2, "io"));
  EXPECT_THAT(ran.err, HasSubstr("another process is writing it"));
  EXPECT_FALSE(exists("started"));
  EXPECT_EQ(ok("replay run.rwd")["tick"], "60");
}

TEST_F(RecordProgram, EndsTheProgramAfterTheTicksAskedForThroughAShell) {
  EXPECT_EQ(ok("record -o run.rwd --ticks 123 -- sh -c 'cd /; rwd-test-game forever'")["ticks"],
            "123");
}

TEST_F(RecordProgram, GivesEachWorldAFileAndAForkedChildNone) {
  const Ran ran = ok("record -o run.rwd -- rwd-test-game forks");
  EXPECT_EQ(ran["worlds"], "2");
  EXPECT_THAT(ran.out, testing::StartsWith("REWIND_WORLD file=run.2.rwd "));
  EXPECT_EQ(ok("replay run.rwd")["tick"], "73");
  EXPECT_EQ(ok("replay run.2.rwd")["tick"], "60");
}

TEST_F(RecordProgram, AnInterruptEndsTheProgramAndKeepsItsTicks) {
  const Ran ran = shell(
      "rewind-cli record -o run.rwd -- rwd-test-game waits 2>log &\n"
      "until grep -qs y= log; do sleep 0.05; done; kill $!; wait $!");
  EXPECT_THAT(ran, FailsWith(1, "interrupted"));
  EXPECT_EQ(ok("replay run.rwd.partial")["tick"], "73");
}

TEST_F(RecordProgram, CtrlCLeavesTheProgramTimeToEndByItself) {
  // With job control the command has its own process group, as it has in a terminal.
  const Ran ran = shell(R"(set -m
rewind-cli record -o run.rwd -- sh -c 'trap "sleep 0.3; touch saved; exit 0" INT; rwd-test-game waits' 2>log &
until grep -qs y= log; do sleep 0.05; done; kill -INT -- -$!; wait $!)");
  EXPECT_THAT(ran, FailsWith(1, "interrupted"));
  EXPECT_TRUE(exists("saved"));
}

TEST_F(RecordProgram, AWorldThatGoesNonFiniteFailsAndTheProgramGoesOn) {
  const Ran ran = shell("EXPLODE=1 rewind-cli record -o run.rwd -- rwd-test-game");
  EXPECT_THAT(ran, FailsWith(1, "non_finite"));
  EXPECT_THAT(ran.err, HasSubstr("y="));
  EXPECT_EQ(ok("replay run.rwd.partial")["tick"], "40");
}

TEST_F(RecordProgram, RefusesWhatItCannotRecordAndDoesNotHarmIt) {
  scratch.write("run.rwd.partial", "older");
  const Ran ran = cli("record -o run.rwd --ticks 3 -- echo hello");
  EXPECT_THAT(ran, FailsWith(2, "bad_input"));
  EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("hello"), HasSubstr("never stepped")));
  EXPECT_EQ(shell("ls; cat run.rwd.partial").out, "run.rwd.partial\nolder");
  EXPECT_THAT(cli("record -o run.rwd -- ./missing"), FailsWith(2, "io"));
  for (const std::string& arguments :
       Words{"--", "bridge -- true", "--seed 1 -- true", "bridge --tape full"}) {
    EXPECT_THAT(cli("record -o run.rwd " + arguments), FailsWith(2, "usage"));
  }
}

TEST_F(RecordProgram, HoldsNoDescriptorAndWaitsForAGameInTheBackground) {
  EXPECT_EQ(shell("CLOSE_ALL=1 rewind-cli record -o run.rwd -- rwd-test-game")["ticks"], "60");
  EXPECT_EQ(ok("record -o run.rwd -- sh -c 'SLOW=1 rwd-test-game &'")["ticks"], "60");
}

TEST_F(RecordProgram, AFileSizeLimitFailsTheRecordingAndNotTheProgram) {
  scratch.write("run.rwd", "older");
  const Ran ran = shell("ulimit -f 4; rewind-cli record -o run.rwd -- rwd-test-game");
  EXPECT_THAT(ran, FailsWith(2, "io"));
  EXPECT_EQ(ran["program_exit"], "0");
  EXPECT_EQ(read("run.rwd"), "older");
}

TEST_F(RecordProgram, KeepsTheRunIfTheOutputCannotBeWrittenAfterAll) {
  const Ran ran = cli("record -o run.rwd -- sh -c 'rwd-test-game; mkdir run.rwd'");
  EXPECT_THAT(ran, FailsWith(2, "io"));
  EXPECT_EQ(ok("recover " + ran["partial"] + " -o saved.rwd")["ticks"], "60");
  EXPECT_THAT(cli("record -o run.rwd -- touch started"), FailsWith(2, "io"));
  EXPECT_FALSE(exists("started"));
}

TEST_F(RecordProgram, AFurtherWorldSparesAnInput) {
  scratch.write("run.2.rwd", "an input");
  ok("record -o run.rwd -- rwd-test-game forks run.2.rwd");
  EXPECT_EQ(read("run.2.rwd"), "an input");
  EXPECT_EQ(ok("replay run.3.rwd")["ticks"], "60");
}

TEST_F(RecordProgram, WorksFromAFolderWithASpace) {
  EXPECT_THAT(
      shell(
          R"sh(from=$(dirname "$(which rewind-cli)"); mkdir 'a b'; cp "$from"/{rewind-cli,librwd-*.so} 'a b'
                       'a b/rewind-cli' record -o 'a b/run.rwd' -- rwd-test-game)sh"),
      Passes());
}

}  // namespace
}  // namespace rwd::test

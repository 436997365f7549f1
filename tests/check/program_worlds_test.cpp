// `record -- PROGRAM` on programs with several worlds, or with Rewind in them.

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using ProgramWorlds = Cli;

TEST_F(ProgramWorlds, NoWorldOfRewindsOwnIsRecorded) {
  EXPECT_EQ(ok("record -o a.rwd -- rwd-test-own-recorder 1")["worlds"], "1");
  EXPECT_EQ(ok("diff a.rwd own.rwd")["last_tick"], "70");
  EXPECT_THAT(cli("replay a.rwd"), Passes());
  ok("record -o b.rwd -- rwd-test-own-recorder 2");
  EXPECT_EQ(cli("diff a.rwd b.rwd")["input_tick"], "10");
}

TEST_F(ProgramWorlds, AWorldInsideACallbackOrOverAnUndestroyedOneHasItsOwnFile) {
  EXPECT_EQ(ok("record -o run.rwd -- rwd-test-worlds nested")["ticks"], "20");
  EXPECT_EQ(ok("replay run.2.rwd")["tick"], "7");
  EXPECT_EQ(
      shell("ASAN_OPTIONS+=:detect_leaks=0 rewind-cli record -o run.rwd -- rwd-test-worlds arena")
          ["ticks"],
      "5");
  EXPECT_EQ(ok("replay run.2.rwd")["tick"], "9");
}

TEST_F(ProgramWorlds, TheTickLimitAlwaysPassesWhateverOtherThreadsAreDoing) {
  // One thread waits on standard input all along.
  ASSERT_EQ(shell("mkfifo input").status, 0);
  for (int run = 0; run < 6; ++run) {
    const Ran ran = shell(
        "rm -f run.*; timeout 20 rewind-cli record -o run.rwd --ticks 30 -- rwd-test-worlds "
        "threads <>input");
    ASSERT_THAT(ran, Passes());
    EXPECT_THAT(ran.out, HasSubstr(" ticks=30 "));
    EXPECT_EQ(shell("ls run.* | wc -l").verdict(), ran["worlds"]);
  }
}

TEST_F(ProgramWorlds, ACrashIsBlamedOnAFirstStepOnlyIfThereIsNoOtherWorld) {
  for (int run = 0; run < 3; ++run)
    EXPECT_NE(record_failing("rwd-test-worlds threads 20")["signal"], "<none>");
  EXPECT_THAT(cli("record -o run.rwd -- rwd-test-worlds dies_in_first_step"),
              FailsWith(1, "program_failed"));
  EXPECT_EQ(ok("info run.rwd.partial")["bodies"], "2");
}

TEST_F(ProgramWorlds, ALaunchScriptsStatusIsOnlyItsLastGames) {
  const Ran ran = record_failing("sh -c 'rwd-test-game; rwd-test-game killed; exit'");
  EXPECT_EQ(ran["signal"], "<none>");
  EXPECT_EQ(ok("info run.2.rwd")["signal"], "9");
}

TEST_F(ProgramWorlds, PlayingNeverCallsTheLoader) {
  EXPECT_EQ(ok("record -o run.rwd -- rwd-test-worlds loader").err, "the error is still there\n");
}

TEST_F(ProgramWorlds, TheSystemCallsForAWorldDoNotGrowWithTheirNumber) {
  if (RWD_SANITIZED) GTEST_SKIP() << "LeakSanitizer does not work under strace";
  const auto file_calls = [&](int worlds) {
    return std::stod(
        shell(fmt::format("strace -f -o calls -e trace=%file rewind-cli record -o {0}.rwd -- "
                          "rwd-test-worlds many {0} >/dev/null && wc -l <calls",
                          worlds))
            .out);
  };
  EXPECT_LT(file_calls(200) / file_calls(50), 4.5);
}

TEST_F(ProgramWorlds, AnInterruptStopsTheSavingAndLosesNothing) {
  if (RWD_SANITIZED) GTEST_SKIP() << "LeakSanitizer does not work under strace";
  const Ran ran = shell(
      "strace -o calls -P run.4.rwd -e inject=%file:signal=TERM:when=1 "
      "rewind-cli record -o run.rwd -- rwd-test-worlds many 9");
  EXPECT_THAT(ran, FailsWith(1, "interrupted"));
  EXPECT_FALSE(exists("run.9.rwd"));
  for (const std::string& journal : Words{"/1.rwd", "/9.rwd"})
    EXPECT_EQ(ok("recover " + ran["kept"] + journal + " -o saved.rwd")["ticks"], "3");
}

TEST_F(ProgramWorlds, FilesOfAnEarlierRunWithMoreWorldsAreCalledStale) {
  EXPECT_EQ(ok("record -o run.rwd -- rwd-test-worlds many 5")["stale"], "<none>");
  ASSERT_EQ(
      shell("rm run.4.rwd; touch run.9.rwd run.04.rwd run.6x.rwd run.7.txt rerun.8.rwd").status, 0);
  const Ran ran = ok("record -o run.rwd -- rwd-test-worlds many 2");
  EXPECT_EQ(ran["stale"], "2");
  EXPECT_THAT(ran.lines(), Contains("REWIND_STALE file=run.3.rwd"));
  EXPECT_THAT(ran.lines(), Contains("REWIND_STALE file=run.5.rwd"));
  EXPECT_THAT(ran.err, HasSubstr("run.3.rwd and 1 more are stale"));
}

TEST_F(ProgramWorlds, ANumberedFileIsReplacedOnlyIfAnEarlierRunHasNumberedIt) {
  ok("record -o run.2.rwd -- rwd-test-worlds many 1");
  scratch.write("run.4.rwd", "the user's");
  scratch.write("run.rwd.partial", "a crash's");
  const std::string unrelated = read("run.2.rwd");
  for (int run = 0; run < 2; ++run) {
    const Ran ran = ok("record -o run.rwd -- rwd-test-worlds many 3");
    EXPECT_THAT(ran.out, testing::ContainsRegex("file=run.3.rwd .*file=run.5.rwd "));
    EXPECT_THAT(ran.err, HasSubstr("run.2.rwd is left alone"));
  }
  EXPECT_TRUE(read("run.2.rwd") == unrelated);
  EXPECT_EQ(read("run.4.rwd"), "the user's");
  EXPECT_EQ(read("run.rwd.partial.1"), "a crash's");
  EXPECT_FALSE(exists("run.6.rwd"));
}

TEST_F(ProgramWorlds, APlugInThatUsesTheSharedBox2DIsRecorded) {
  const Ran ran = ok("record -o run.rwd -- rwd-test-plug-in-host '" RWD_PLUG_IN "'");
  EXPECT_EQ(ran.err, shell("rwd-test-plug-in-host '" RWD_PLUG_IN "'").out);
  EXPECT_EQ(ok("replay run.rwd")["tick"], "30");
}

TEST_F(ProgramWorlds, AProgramThatStepsNothingGetsNoLibraryButThePreload) {
  if (RWD_SANITIZED) GTEST_SKIP() << "the sanitizers have libraries of their own";
  const std::string list = R"(grep -o '[^/]*[.]so[.0-9]*$' /proc/self/maps)";
  EXPECT_EQ(shell(fmt::format("rewind-cli record -o run.rwd -- {0} 2>&1 | grep ^lib | "
                              "grep -vxFf <({0}) | uniq",
                              list))
                .out,
            "librwd-preload.so\n");
}

}  // namespace
}  // namespace rwd::test

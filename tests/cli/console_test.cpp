#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class TimelineConsole : public Cli {
 protected:
  [[nodiscard]] Ran script(const std::string& source, const std::string& text) const {
    scratch.write("script", text);
    return cli("timeline " + source + " --script script");
  }
};

using Fork = Cli;

TEST_F(TimelineConsole, BranchesAndSavesARecordingThatPasses) {
  const Ran ran = script(
      lab,
      "\xef\xbb\xbf# A comment\r\nADVANCE 300\r\nbegin\npreview 127\nexpect preview_tick=173 "
      "restore_steps=23\n"
      "fling box3 1 2\nexpect ok=false reason=previewing dropped=1\nconfirm\nfreeze \"box3\"\n"
      "spawn_ball 0 20 0.3\nadvance 40\nexpect tick=213 epoch=1 window_from=100\nsave branch.rwd");
  ASSERT_THAT(ran, Passes());
  EXPECT_EQ(ran["refused"], "1");
  EXPECT_EQ(ok("replay branch.rwd")["digest"], ran["digest"]);
  EXPECT_THAT(cli("oracle branch.rwd --at 150"), Passes());
  ok("record " + lab + " --ticks 213 -o plain.rwd");
  EXPECT_EQ(cli("diff plain.rwd branch.rwd")["input_tick"], "173");
}

TEST_F(TimelineConsole, AScriptFailsAtItsFirstBadLine) {
  for (const std::string& line :
       Words{"advnce", "advance -1", "advance 1 2", "preview", "fling box3 1", "fling nobody 1 2",
             "fling 1 nan 0", "spawn_ball 0 0 -1", "expect tik=1", "expect tick",
             "switch_preset none", "freeze \"box3"}) {
    const Ran ran = script("pyramid_stack", "status\n" + line + "\nstatus");
    EXPECT_THAT(ran, FailsWith(2, "bad_input")) << line;
    EXPECT_THAT(ran.err, HasSubstr("script:2: "));
  }
  EXPECT_THAT(script("bridge", "advance 2\n\nexpect tick=3").out,
              HasSubstr("REWIND_TIMELINE_FAIL reason=unmet line=3 key=tick expected=3 actual=2"));
  EXPECT_THAT(script("bridge", "# nothing"), FailsWith(2, "bad_input"));
  EXPECT_THAT(script("bridge", "advance\nsave none/a.rwd"), FailsWith(2, "io"));
  EXPECT_THAT(script("bridge", "advance\nsave script"), FailsWith(2, "usage"));
}

TEST_F(TimelineConsole, FromAPipeItGoesOnAfterAMistakeAndThenFails) {
  const Ran ran =
      shell(R"(printf 'advnce\nhelp\nadvance 3\nquit\nadvance\n' | rewind-cli timeline bridge)");
  EXPECT_THAT(ran.verdict(), HasSubstr("FAIL reason=bad_input line=1 "));
  EXPECT_EQ(ran["tick"], "3");
  EXPECT_THAT(ran.err,
              testing::AllOf(HasSubstr("did you mean \"advance\""), HasSubstr("spawn_ball X Y")));
  EXPECT_THAT(shell("echo 'expect tick=1' | rewind-cli timeline bridge"), FailsWith(1, "unmet"));
}

TEST_F(TimelineConsole, PicksTheNearestDynamicBodyAndTheLowerIdOnATie) {
  scratch.write(
      "s.toml",
      "[[body]]\ntype = \"static\"\n[[body]]\nposition = [0.5, 0]\n[[body]]\nposition = [-0.5, 0]");
  EXPECT_THAT(
      script("s.toml",
             "pick 0 0\nexpect body=1\npick -0.1 0\nexpect body=2\npick 1.26 0\nexpect body=none"),
      Passes());
}

TEST_F(TimelineConsole, OpensARecordingAtItsEndWithAllOfItInReach) {
  ok("record " + lab + " --ticks 320 -o run.rwd");
  ASSERT_THAT(script("run.rwd",
                     "expect tick=320 window_from=0\nbegin\npreview 320\nconfirm\nadvance "
                     "320\nsave again.rwd"),
              Passes());
  EXPECT_THAT(cli("diff run.rwd again.rwd"), Passes());
}

TEST_F(TimelineConsole, RewindsOutOfANonFiniteTick) {
  EXPECT_THAT(script("\"$SOURCE/tests/data/explodes.toml\"",
                     "advance 50\nexpect reason=non_finite fault=tick tick=20\nbegin\npreview "
                     "5\nconfirm\ndestroy anvil\nadvance 50\nexpect tick=65"),
              Passes());
}

TEST_F(TimelineConsole, AFailedTickThatNothingExpectedAndAMistypedExpectDoNotPass) {
  EXPECT_THAT(script("\"$SOURCE/tests/data/explodes.toml\"", "advance 50"),
              FailsWith(1, "non_finite"));
  EXPECT_THAT(script("\"$SOURCE/tests/data/explodes.toml\"", "advance 50\nexpect fault=tick"),
              Passes());
  EXPECT_THAT(shell("printf 'status\nexpect tik=1' | rewind-cli timeline bridge"),
              FailsWith(2, "bad_input"));
}

TEST_F(TimelineConsole, NothingMeantForOneSceneReachesTheNext) {
  ASSERT_THAT(script(lab,
                     "switch_preset machines\nfreeze box3\nexpect reason=switch_pending\nadvance "
                     "99\nsave a.rwd"),
              Passes());
  EXPECT_EQ(ok("info a.rwd")["inputs"], "0");
}

TEST_F(TimelineConsole, AGameCanOnlyBePreviewed) {
  ok("record -o game.rwd --ticks 90 -- platformer");
  EXPECT_THAT(script("game.rwd",
                     "advance\nexpect reason=game_recording\nbegin\npreview 17\nexpect ok=true "
                     "can_confirm=false\n"
                     "confirm\nexpect reason=game_recording\nsave copy.rwd"),
              Passes());
  EXPECT_THAT(cli("replay copy.rwd"), Passes());
  scratch.write("inputs.toml", "");
  EXPECT_THAT(cli("fork game.rwd --at 5 --inputs inputs.toml -o b.rwd").err,
              HasSubstr("without the game"));
}

TEST_F(Fork, EqualsTheRunThatHadThoseInputsAllAlong) {
  const auto fling = [](int tick) {
    return fmt::format("[[input]]\ntick = {}\ndo = \"fling\"\nbody = \"box36\"\nimpulse = [3, 5]\n",
                       tick);
  };
  scratch.write("parent.toml",
                "preset = \"pyramid_stack\"\nticks = 200\n" + fling(10) + fling(150));
  scratch.write("whole.toml", "preset = \"pyramid_stack\"\nticks = 260\n" + fling(10) + fling(123));
  scratch.write("inputs.toml", fling(123));
  const std::string fork = "fork parent.rwd --inputs inputs.toml -o branch.rwd ";
  ok("record parent.toml -o parent.rwd");
  const Ran ran = ok(fork + "--at 123 --ticks 260");
  EXPECT_EQ(ran["chain"], ok("record whole.toml -o whole.rwd")["chain"]);
  EXPECT_EQ(ran["restore_steps"], "23");
  EXPECT_THAT(cli("replay branch.rwd"), Passes());
  EXPECT_THAT(ok("info branch.rwd").out, HasSubstr("parent=parent.rwd parent_tick=123"));

  EXPECT_THAT(cli(fork + "--at 124"), FailsWith(2, "bad_input"));
  EXPECT_THAT(cli(fork + "--at 201"), FailsWith(2, "usage"));
  EXPECT_THAT(cli(fork + "--at 100 --ticks 100"), FailsWith(2, "usage"));
}

TEST_F(TimelineConsole, OnlyAPersonAtATerminalGetsExtraKeyframes) {
  ok("record bullets --ticks 90 -o run.rwd");
  scratch.write("lines", "begin\npreview 20\nquit\n");
  EXPECT_THAT(shell("script -qec 'rewind-cli timeline run.rwd' /dev/null <lines").out,
              testing::AllOf(testing::HasSubstr("preview_tick=70"),
                             testing::Not(testing::HasSubstr("restore_steps=20"))));
  EXPECT_THAT(cli("timeline run.rwd <lines").out, testing::HasSubstr("restore_steps=20"));
}

}  // namespace
}  // namespace rwd::test

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class Diff : public Cli {
 protected:
  /// A ball in free space beside a pyramid, flung at tick 120.
  void record(const std::string& name, const std::string& impulse = "1.25",
              const std::string& ball = "", const std::string& more = "") const {
    scratch.write("s.toml", fmt::format(R"(
ticks = 200
preset = "pyramid_stack"
[[body]]
name = "ball"
position = [0, 50]
gravity_scale = 0
mass = 1
{}
[[input]]
tick = 120
do = "fling"
body = "ball"
impulse = [{}, 0]
{})",
                                        ball, impulse, more));
    ok("record s.toml -o " + name);
  }
};

TEST_F(Diff, PassesEqualRunsWhateverTheirKeyframes) {
  record("a.rwd");
  ok("record s.toml --keyframe-interval 7 -o b.rwd");
  EXPECT_EQ(ok("diff a.rwd b.rwd")["compared"], "201");
}

TEST_F(Diff, NamesTheInputBodyFieldAndUlpsOfAOneBitChange) {
  record("a.rwd");
  record("b.rwd", "1.2500001");
  const Ran ran = cli("diff a.rwd b.rwd");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(
      ran.out,
      HasSubstr("REWIND_DIFF_FAIL reason=diverged tick=121 cause=input input_tick=120 body=37 "
                "field=linear_velocity.x a=1.25 b=1.2500001 ulps=1"));
  EXPECT_THAT(ran.err, HasSubstr("body 37 \"ball\" fling.impulse.x: 1.25 against 1.2500001"));
  EXPECT_EQ(ran["bodies"], "1");
  EXPECT_THAT(ran.err,
              testing::ContainsRegex("37 +\"ball\" +linear_velocity.x +1.25 +1.2500001 +1"));
}

TEST_F(Diff, TracesAHiddenDifferenceBackToTheScene) {
  record("a.rwd");
  record("b.rwd", "1.25", "linear_damping = 0.5");
  const Ran ran = cli("diff --no-strict a.rwd b.rwd");
  EXPECT_THAT(ran.out, HasSubstr("tick=121 cause=scene hidden_tick=0 body=37"));
  EXPECT_THAT(ran.err, HasSubstr("body 37 \"ball\" linear_damping: 0.0 against 0.5"));
}

TEST_F(Diff, AFixtureHasOneIndexInAReport) {
  record("a.rwd", "1.25", "[[body.fixture]]\ncircle = 1\nfriction = 0.5");
  record("b.rwd", "2", "[[body.fixture]]\ncircle = 1\nfriction = 0.25");
  EXPECT_THAT(cli("diff --no-strict a.rwd b.rwd").err,
              HasSubstr("tick 0, in body 37 \"ball\" fixtures[0].friction"));
}

TEST_F(Diff, DoesNotBlameAnInputThatChangedNothing) {
  record("a.rwd");
  record("b.rwd", "2", "", "[[input]]\ntick = 110\ndo = \"unfreeze\"\nbody = 3");
  EXPECT_EQ(cli("diff a.rwd b.rwd")["input_tick"], "120");
}

TEST_F(Diff, DoesNotBlameAHiddenDifferenceThatChangedNothing) {
  record("a.rwd");
  record("b.rwd", "2", "angular_damping = 0.5");
  EXPECT_THAT(cli("diff --no-strict a.rwd b.rwd").out,
              HasSubstr("tick=121 cause=input input_tick=120 hidden_tick=0 body=37"));
}

TEST_F(Diff, APassSaysWhereHiddenStateDiffersAndStrictFailsThere) {
  record("a.rwd");
  record("b.rwd", "1.25", "angular_damping = 0.5");
  const Ran passed = ok("diff --no-strict a.rwd b.rwd");
  EXPECT_EQ(passed["hidden_tick"], "0");
  EXPECT_THAT(passed.err, HasSubstr("angular_damping"));
  const Ran strict = cli("diff a.rwd b.rwd");
  EXPECT_THAT(strict, FailsWith(1, "diverged"));
  EXPECT_THAT(strict.out, HasSubstr("tick=0 cause=scene body=37 field=angular_damping"));
}

TEST_F(Diff, AFailureInHiddenStateSaysWhenItBecameVisible) {
  record("a.rwd");
  record("b.rwd", "1.25", "linear_damping = 0.5");
  const Ran ran = cli("diff --strict a.rwd b.rwd");
  EXPECT_THAT(ran.out, testing::ContainsRegex("tick=0 cause=scene .* visible_tick=121 "));
  EXPECT_THAT(ran.err, HasSubstr("1 body differs at tick 121"));
}

TEST_F(Diff, StrictPassesAnInputThatChangedNothing) {
  record("a.rwd");
  record("b.rwd", "1.25", "", "[[input]]\ntick = 110\ndo = \"unfreeze\"\nbody = 3");
  EXPECT_EQ(ok("diff a.rwd b.rwd")["hidden_tick"], "<none>");
}

TEST_F(Diff, StrictFindsWhatOnlyAKeyframeProves) {
  record("a.rwd");
  forge(scratch.path("a.rwd"), scratch.path("b.rwd"), {.keyframe = [](Keyframe& keyframe) {
          if (keyframe.tick == 100) keyframe.state.bodies.back().sleep_time = 0.25F;
        }});
  EXPECT_EQ(ok("diff --no-strict a.rwd b.rwd")["hidden_tick"], "100");
  EXPECT_THAT(cli("diff a.rwd b.rwd").out,
              HasSubstr("tick=100 cause=engine body=37 field=sleep_time"));
}

TEST_F(Diff, DifferentLengthsAreNotEqual) {
  record("a.rwd");
  ok("record s.toml --ticks 150 -o b.rwd");
  EXPECT_THAT(cli("diff a.rwd b.rwd"), FailsWith(1, "length"));
  EXPECT_THAT(cli("diff b.rwd a.rwd"), FailsWith(1, "length"));
  EXPECT_EQ(ok("diff a.rwd b.rwd --common")["compared"], "151");
}

TEST_F(Diff, NeverPassesALocalReplayOffAsASideThatDoesNotReproduce) {
  record("a.rwd");
  record("other.rwd", "2");
  // With a's input and the other run's results, b looks like the work of another engine.
  forge(scratch.path("other.rwd"), scratch.path("b.rwd"),
        {.step = [](Tick, Input& input, StepResult&) {
          for (Command& command : input.commands) command.vector.x = 1.25F;
        }});
  const Ran ran = cli("diff a.rwd b.rwd");
  EXPECT_THAT(
      ran.out,
      HasSubstr("tick=121 cause=engine not_reproduced=b keyframe_tick=150 keyframe_body=37"));
  EXPECT_EQ(ran["field"], "<none>");
}

}  // namespace
}  // namespace rwd::test

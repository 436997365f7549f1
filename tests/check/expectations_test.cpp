#include "base/limits.h"
#include "scenario/toml/read_toml.h"

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

/// The ball falls for half a second, and then sleeps in the cup. An expectation starts at line 5.
const std::string cup_scene = R"(ticks = 120
body = [{ name = "shelf", type = "static", position = [-30, 0], fixture = [{ box = [1, 1] }] },
  { name = "cup", type = "static", position = [4, -1], fixture = [{ box = [1, 1] }] },
  { name = "ball", position = [4, 1.75], fixture = [{ circle = 0.5 }] }]
[[expect]]
)";

const std::string destroy_ball = "\n[[input]]\ntick = 50\ndo = 'destroy'\nbody = 'ball'\n";
const std::string switch_scene =
    "\n[[input]]\ntick = 50\ndo = 'switch_preset'\npreset = 'bridge'\n";

class Expectations : public Cli {
 protected:
  [[nodiscard]] Ran with(const std::string& expectation,
                         const std::string& command = "record s.toml -o run.rwd") const {
    scratch.write("s.toml", cup_scene + expectation);
    return cli(command);
  }
};

TEST_F(Expectations, HoldWhereTheyAreTrue) {
  const std::string every_key =
      "body = 'ball'\ntick = 120\ninside = [[5, 2], [3, 0]]\nposition = [4, 0.5]\nangle = 0\n"
      "linear_velocity = [0, 0]\nangular_velocity = 0\nwithin = 0.01\ntouching = 'cup'\n"
      "awake = false\nexists = true";
  for (const std::string& expectation :
       Words{every_key, "inside = [[3, 0], [5, 2]]", "body = 2\ntick = 0\nposition = [4, 1.75]",
             "touching = 'cup'\nfrom = 40\nuntil = 999",
             "body = 'ball'\nuntil = 50\nexists = true" + destroy_ball,
             "body = 'ball'\nfrom = 51\nexists = false" + destroy_ball,
             "body = 'ball'\nuntil = 50\nexists = true\n[[expect]]\nbody = 'plank1'\nfrom = "
             "51\nawake = true\nuntil = 52" +
                 switch_scene}) {
    EXPECT_THAT(with(expectation), Passes()) << expectation;
  }
}

TEST_F(Expectations, EachKindFailsAtItsFirstTickWithBothValues) {
  for (const auto& [expectation, facts] : std::map<std::string, std::string>{
           // It has fallen 10 n (n + 1) / 7200 after n steps.
           {"inside = [[3, 1], [5, 2]]",
            "tick=23 body=2 field=inside wanted=[[3.0,1.0],[5.0,2.0]] actual=[4.0,0.983"},
           {"body = 'ball'\ntick = 0\nposition = [4.3, 2.15]\nwithin = 0.45",
            "tick=0 body=2 field=position wanted=[4.3,2.15] actual=[4.0,1.75] within=0.45 "
            "body_name=ball line=5"},
           {"body = 'ball'\nfrom = 7\nangle = 1e-30", "tick=7 body=2 field=angle"},
           {"body = 'ball'\nlinear_velocity = [0, 0]\nwithin = 0.9",
            "tick=6 body=2 field=linear_velocity"},
           {"angular_velocity = 1", "tick=0 body=2 field=angular_velocity wanted=1.0 actual=0.0"},
           {"body = 'ball'\ntick = 99\ntouching = 'shelf'",
            "tick=99 body=2 field=touching wanted=shelf actual=cup"},
           {"body = 'ball'\ntick = 28\ntouching = 'cup'",
            "field=touching wanted=cup actual=nothing"},
           {"body = 'ball'\nawake = false", "tick=0 body=2 field=awake wanted=false actual=true"},
           {"body = 'ball'\ntick = 120\nexists = false",
            "tick=120 body=2 field=exists wanted=false actual=true"},
           {"body = 'ball'\nuntil = 51\nangle = 0" + destroy_ball,
            "tick=51 body=2 field=exists wanted=true actual=false"},
           {"from = 9\nangle = 1\n[[input]]\ntick = 0\ndo = 'freeze'\nbody = 'ball'",
            "tick=9 body=2 field=angle"},
       }) {
    const Ran ran = with(expectation);
    EXPECT_THAT(ran, FailsWith(1, "unmet")) << expectation;
    EXPECT_THAT(ran.verdict(), HasSubstr(facts));
    EXPECT_THAT(ran.err, testing::StartsWith("s.toml:5: at tick "));
  }
}

TEST_F(Expectations, AMissKeepsTheWholeRecordingUnderAnyInterleaving) {
  for (const std::string& how : Words{"tight", "rollback", "process", "threads"}) {
    EXPECT_EQ(with("inside = [[3, 1], [5, 2]]",
                   "record s.toml -o " + how + ".rwd --interleaving " + how)["tick"],
              "23");
    const Ran whole = ok("replay " + how + ".rwd");
    EXPECT_EQ(whole["tick"], "120");
    EXPECT_EQ(whole["stopped"], "<none>");
  }
}

TEST_F(Expectations, EvalSweepAndTheGateCheckThem) {
  EXPECT_EQ(with("inside = [[3, 0], [5, 2]]", "eval s.toml")["expectations"], "true");
  const Ran eval = with("inside = [[3, 1], [5, 2]]", "eval s.toml");
  EXPECT_THAT(eval, FailsWith(1, "unmet"));
  EXPECT_THAT(eval.verdict(),
              testing::AllOf(HasSubstr("check=expectations"), HasSubstr("run_twice=true"),
                             HasSubstr("expectations=false")));
  EXPECT_THAT(shell("rewind-gate .").out, HasSubstr("REWIND_SCENARIO_FAIL reason=unmet tick=23 "));

  const Ran sweep = cli("sweep s.toml --interleavings scrub,process --failures out");
  EXPECT_THAT(sweep, FailsWith(1, "unmet"));
  EXPECT_THAT(sweep.lines().at(1), HasSubstr("interleaving=process reason=unmet tick=23 body=2 "));
  EXPECT_EQ(ok("replay out/seed-0-scrub.rwd")["tick"], "120");
  EXPECT_THAT(read("out/seed-0-scrub.diff.txt"), HasSubstr("s.toml:5: at tick 23"));
  EXPECT_TRUE(exists("out/seed-0-scrub.html"));
}

TEST_F(Expectations, OneThatNoTickReachesIsAnError) {
  for (const std::string& command : Words{"record s.toml -o a.rwd", "eval s.toml", "sweep s.toml",
                                          "minimize s.toml -o m.toml"}) {
    const Ran ran = with("tick = 121\nawake = false", command);
    EXPECT_THAT(ran, FailsWith(2, "bad_input"));
    EXPECT_THAT(ran.err, HasSubstr("s.toml:5: this expectation starts at tick 121"));
  }
  EXPECT_THAT(cli("record s.toml --ticks 121 -o a.rwd"), Passes());
  EXPECT_THAT(with("from = 100\nawake = false", "record s.toml --ticks 99 -o a.rwd"),
              FailsWith(2, "bad_input"));
}

TEST(ExpectationText, EachMistakeIsLocated) {
  for (const auto& [expectation, message] : std::map<std::string, std::string>{
           {"body = 'ball'", "s:5:1: this expects nothing"},
           {"body = 'bal'\nawake = true", "s:6:8: "},
           {"body = 3\nawake = true", "there is no body 3"},
           {"postion = [0, 0]", "did you mean \"position\""},
           {"tick = 1\nfrom = 1\nawake = true", "s:6:8: give a tick, or from and until"},
           {"from = 5\nuntil = 4\nawake = true", "s:7:9: "},
           {"within = 1\nawake = true", "within needs"},
           {"angle = 0\nwithin = -1", "0 or more"},
           {"angle = nan", "s:6:9: "},
           {"inside = [[0, 0]]", "two opposite corners"},
           {"exists = true", "exists needs a body"},
           {"body = 2\nexists = false\nawake = false", "does not exist"},
           {"body = 2\ntouching = 'ball'", "cannot touch itself"},
           {"body = 'ball'\nawake = true" + switch_scene, "after the switch_preset at tick 50"},
           {copies_of("awake = true\n[[expect]]\n", limits::expectations) + "awake = true",
            "limit: s:2005:1"},
       }) {
    EXPECT_THAT(outcome(read_toml(cup_scene + expectation, "s")), HasSubstr(message))
        << expectation.substr(0, 50);
  }
}

TEST(ExpectationText, IsWrittenAsItWasRead) {
  const std::string written =
      "\n[[expect]]\nbody = \"ball\"\nfrom = 3\nuntil = 9\ninside = [[3.0, 0.0], [5.0, "
      "2.0]]\nposition = [4.0, 0.5]\nangle = 1.0\n"
      "linear_velocity = [2.0, 3.0]\nangular_velocity = 4.0\nwithin = 0.25\ntouching = "
      "\"cup\"\nawake = false\nexists = true\n"
      "\n[[expect]]\ntick = 7\nawake = true\n";
  EXPECT_THAT(must(to_toml(must(read_toml(cup_scene + written.substr(12), "s")))),
              testing::EndsWith(written));
}

TEST_F(Expectations, ASweepFindsTheBulletThatTunnelsAndMinimizeLeavesItWithItsWall) {
  const std::string tunnel = " \"$SOURCE/examples/tunnel.toml\" ";
  const Ran sweep = cli("sweep" + tunnel + "--seeds 1..100 --interleavings tight");
  EXPECT_EQ(sweep["failed"], "1");
  EXPECT_THAT(sweep.out, HasSubstr("FAIL seed=65 interleaving=tight reason=unmet"));
  const Ran small = ok("minimize" + tunnel + "--seed 65 -o small.toml");
  EXPECT_THAT(small.verdict(), testing::AllOf(HasSubstr(" bodies=2 joints=0 inputs=1 "),
                                              HasSubstr("control=finer_steps")));
  EXPECT_THAT(shell(small["reproduce"]).out, HasSubstr("body_name=bullet"));
  EXPECT_THAT(
      shell("sed -i '/^continuous/d' small.toml && rewind-cli record small.toml -o mended.rwd"),
      Passes());
}

TEST_F(Expectations, MinimizeKeepsTheOneThatFailedAndWhatItNeeds) {
  const std::string kicks =
      "\n[[input]]\ntick = 60\ndo = 'fling'\nbody = 'ball'\nimpulse = [3, 0]\n"
      "[[input]]\ntick = 5\ndo = 'torque'\nbody = 'ball'\ntorque = 0.001\n";
  const Ran kicked = with(
      "body = 'shelf'\nangle = 0\n[[expect]]\nbody = 'ball'\ntick = 110\ninside = [[3, 0], [5, "
      "2]]" +
          kicks,
      "minimize s.toml -o m.toml");
  EXPECT_THAT(kicked.verdict(), testing::AllOf(HasSubstr("failure=unmet"),
                                               HasSubstr(" ticks=110 bodies=2 joints=0 inputs=1 "),
                                               HasSubstr("control=no_inputs")));
  EXPECT_THAT(read("m.toml"), testing::EndsWith("[3.0, 0.0]\n\n[[expect]]\nbody = \"ball\"\ntick = "
                                                "110\ninside = [[3.0, 0.0], [5.0, 2.0]]\n"));

  const Ran hopeless =
      with("body = 'ball'\ntick = 99\ntouching = 'shelf'", "minimize s.toml -o m.toml");
  EXPECT_EQ(hopeless["control"], "none");
  EXPECT_THAT(cli("record m.toml -o m.rwd").verdict(),
              HasSubstr("body=1 field=touching wanted=shelf"));

  EXPECT_EQ(with("body = 'crate1'\nfrom = 60\nangle = 9" + switch_scene,
                 "minimize s.toml -o m.toml")["ticks"],
            "10");
  EXPECT_EQ(cli("record m.toml -o m.rwd")["body_name"], "crate1");
}

}  // namespace
}  // namespace rwd::test

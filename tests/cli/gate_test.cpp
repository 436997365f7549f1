#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::HasSubstr;
using testing::StartsWith;

class Gate : public Cli {
 protected:
  void SetUp() override {
    std::filesystem::create_directory(scratch.path("in"));
    scratch.write("in/fall.toml", falling);
  }

  [[nodiscard]] Ran gate(const std::string& arguments = "in") const {
    return shell("rewind-gate " + arguments);
  }

  /// The value of an XPath expression in each report, a line each.
  [[nodiscard]] Words in_reports(const std::string& expression) const {
    return shell("for f in reports/*; do xmllint --xpath '" + expression + "' \"$f\" 2>&1; done")
        .lines();
  }

  const std::string falling = "ticks = 20\n[[body]]\nmass = 1\n";
};

TEST_F(Gate, ChecksRecordingsScenariosAndGoldensInEverySubfolder) {
  ok("record in/fall.toml --keyframe-interval 0 -o in/fall.rwd");
  std::filesystem::create_directory(scratch.path("in/more"));
  scratch.write("in/more/level.json", R"({"body": [{"type": 2}]})");
  ok("record in/more/level.json -o in/more/level.rwd");
  ok("record bridge --ticks 5 -o in/alone.rwd");
  std::filesystem::create_directory_symlink("..", scratch.path("in/more/up"));
  const Ran ran = gate();
  EXPECT_THAT(ran, Passes());
  EXPECT_EQ(ran.verdict(),
            "REWIND_GATE_PASS recordings=3 scenarios=2 goldens=2 checks=7 failed=0 fingerprint=0");
  EXPECT_THAT(ran.lines(), Each(ContainsRegex("^REWIND_[A-Z]+_PASS ")));
}

TEST_F(Gate, AGoldenBelongsToTheTomlAndNotToTheLevelThatItImports) {
  scratch.write("in/fall.json", R"({"body": [{"type": 2}]})");
  scratch.write("in/fall.toml", "ticks = 9\nscene = 'fall.json'");
  ok("record in/fall.toml -o in/fall.rwd");
  EXPECT_THAT(gate().verdict(), HasSubstr("PASS recordings=1 scenarios=2 goldens=1"));
}

TEST_F(Gate, FailsOnAChangedScenarioOrADamagedRecordingAndGoesOn) {
  ok("record in/fall.toml -o in/fall.rwd");
  scratch.write("in/fall.toml", falling + "gravity_scale = 2");
  scratch.write("in/empty.rwd", "");
  const Ran ran = gate();
  EXPECT_THAT(ran, FailsWith(1, "failed"));
  EXPECT_EQ(ran["failed"], "2");
  EXPECT_THAT(ran.lines(), Contains("REWIND_RECORDING_FAIL reason=damaged file=in/empty.rwd"));
  EXPECT_THAT(ran.lines(), Contains(StartsWith("REWIND_GOLDEN_FAIL reason=diverged tick=0 ")));
}

TEST_F(Gate, FailsOnAChangeThatMovesNothing) {
  const std::string wall =
      falling + "[[body]]\ntype = 'static'\nposition = [9, 9]\n[[body.fixture]]\ncircle = 1\n";
  scratch.write("in/fall.toml", wall);
  ok("record in/fall.toml --keyframe-interval 0 -o in/fall.rwd");
  scratch.write("in/fall.toml", wall + "sensor = true");
  EXPECT_THAT(
      gate().lines().at(2),
      ContainsRegex("^REWIND_GOLDEN_FAIL reason=diverged tick=0 .*sensor.* visible_tick=none"));
}

TEST_F(Gate, TakesDumpsAndLevelsInJavaScriptAndNoOtherSource) {
  scratch.write("in/level.js", R"(var level = {"body": [{"type": 2}]};)");
  scratch.write("in/dump.cpp",
                "b2Vec2 g(0.0f, -10.0f);\nm_world->SetGravity(g);\n{\n  b2BodyDef bd;\n"
                "  bd.type = b2BodyType(2);\n  bodies[0] = m_world->CreateBody(&bd);\n}\n");
  scratch.write("in/helper.js", "const options = {speed: 2};");
  scratch.write("in/main.cpp", "int main() { b2Vec2 g(0, -10); }");
  ok("record in/level.js -o in/level.rwd");
  const Ran ran = cli("gate in");
  EXPECT_THAT(ran.verdict(), HasSubstr("recordings=1 scenarios=3 goldens=1 ")) << ran;
  scratch.write("in/level.js", "<<<<<<< HEAD");
  EXPECT_THAT(gate().lines(),
              Contains(ContainsRegex("^REWIND_SCENARIO_FAIL reason=bad_input .*file=in/level.js")));
}

TEST_F(Gate, FailsWhenAScenarioWasRenamedWithoutItsGolden) {
  ok("record in/fall.toml -o in/old.rwd");
  const Ran ran = gate();
  EXPECT_THAT(ran, FailsWith(1, "failed"));
  EXPECT_THAT(
      ran.lines(),
      Contains("REWIND_GOLDEN_FAIL reason=no_golden scenario=in/fall.toml file=in/old.rwd"));
  scratch.write("in/level.json", R"({"body": [{"type": 2}]})");
  scratch.write("in/fall.toml", "ticks = 9\nscene = 'level.json'");
  ok("record in/fall.toml -o in/fall.rwd");
  EXPECT_THAT(gate(), Passes());
}

TEST_F(Gate, DoesNotPassTheRecordingOfAProgramThatFailed) {
  for (const std::string how : {"fails", "killed"}) {
    EXPECT_THAT(cli("record -o in/game.rwd -- rwd-test-game " + how),
                FailsWith(1, "program_failed"));
    EXPECT_THAT(gate().lines(),
                Contains(StartsWith("REWIND_RECORDING_FAIL reason=stopped_early ")));
  }
  EXPECT_THAT(cli("record -o in/game.rwd -- sh -c 'rwd-test-game killed | cat'"),
              FailsWith(1, "program_failed"));
  EXPECT_EQ(ok("info in/game.rwd")["stopped"], "program_failed");
  EXPECT_THAT(
      cli("record -o late.rwd -- sh -c 'rwd-test-game; (sleep 0.2; rwd-test-game killed) &'"),
      FailsWith(1, "program_failed"));
  EXPECT_EQ(record_failing("sh -c 'rwd-test-game fails | cat'")["program_exit"], "7");
  ok("record -o in/game.rwd --ticks 5 -- sh -c 'rwd-test-game | cat'");
  ok("record -o in/game.rwd -- sh -c 'rwd-test-game | cat'");
  EXPECT_THAT(gate(), Passes());
}

TEST_F(Gate, FailsWhenItCanCheckNothing) {
  std::filesystem::remove(scratch.path("in/fall.toml"));
  scratch.write("in/notes.txt", "");
  EXPECT_THAT(gate(), FailsWith(2, "empty"));
  EXPECT_THAT(gate("absent"), FailsWith(2, "io"));
  for (const std::string arguments : {"", "''", "in in", "in --junit"})
    EXPECT_THAT(gate(arguments), FailsWith(2, "usage"));
}

TEST_F(Gate, AGoldenFromElsewhereFailsWithTheCommandThatMendsIt) {
  const std::string stem = "-a dir/-it's \"$(touch ran)\" *";
  std::filesystem::create_directory(scratch.path("-a dir"));
  scratch.write(stem + ".toml", falling);
  ok("record in/fall.toml -o here.rwd");
  Forgery elsewhere{.header = [](Header& header) { header.fingerprint.c_library = "other"; }};
  forge(scratch.path("here.rwd"), scratch.path(stem + ".rwd"), elsewhere);
  EXPECT_THAT(gate("'./-a dir'"), Passes());

  elsewhere.step = [](Tick tick, Input&, StepResult& step) { step.digest ^= tick / 10; };
  forge(scratch.path("here.rwd"), scratch.path(stem + ".rwd"), elsewhere);
  const Ran ran = gate("-- '-a dir'");
  EXPECT_THAT(ran, FailsWith(3, "fingerprint"));
  const std::string line = ran.lines().at(2);
  EXPECT_THAT(line, StartsWith("REWIND_GOLDEN_FINGERPRINT_FAIL reason=fingerprint tick=11 "));
  EXPECT_EQ(value_of(line, "file"), "./" + stem + ".rwd");
  EXPECT_THAT(value_of(line, "rerecord"), HasSubstr("--keyframe-interval 0"));
  EXPECT_THAT(shell(value_of(line, "rerecord")), Passes());
  EXPECT_THAT(gate("-- '-a dir'"), Passes());
  EXPECT_FALSE(exists("ran"));
}

TEST_F(Gate, AFileNameCannotBreakALine) {
  scratch.write("in/a\nb.toml", falling);
  EXPECT_THAT(gate().lines().at(0), testing::EndsWith(R"( file="in/a\nb.toml")"));
}

TEST_F(Gate, GivesEachCheckAJunitFileAndANameOfItsOwn) {
  ok("record in/fall.toml -o in/fall.rwd");
  scratch.write("in/more/fall.toml", falling);
  scratch.write("reports/009-eval-removed.toml.xml", "from an earlier run");
  EXPECT_THAT(gate("--junit reports in"), Passes());
  EXPECT_EQ(shell("ls reports").lines(),
            (Words{"001-replay-fall.rwd.xml", "002-eval-fall.toml.xml", "003-diff-fall.rwd.xml",
                   "004-eval-fall.toml.xml"}));
  EXPECT_EQ(in_reports(R"(concat(//@classname, " ", //testcase/@name, " ", //@failures))"),
            (Words{"rewind.replay in/fall.rwd 0", "rewind.eval in/fall.toml 0",
                   "rewind.diff in/fall.rwd 0", "rewind.eval in/more/fall.toml 0"}));
  EXPECT_THAT(in_reports("string(//testcase/@time)"), Each(ContainsRegex("^[0-9]+[.][0-9]{3}$")));
}

TEST_F(Gate, EveryFailureIsAFailureInTheXml) {
  const auto failures = [&] {
    EXPECT_NE(gate("--junit reports in").status, 0);
    return in_reports(R"(concat(//@failures, " ", //failure/@type))");
  };
  // The golden is of a run that ended early, and its scenario cannot be recorded again.
  scratch.write("in/fall.toml", read_bytes(source_path("tests/data/explodes.toml")));
  ASSERT_EQ(shell("rewind-cli record in/fall.toml -o f.rwd; mv f.rwd.partial in/fall.rwd").status,
            0);
  EXPECT_EQ(failures(), (Words{"1 stopped_early", "1 non_finite", "1 non_finite"}));
  EXPECT_THAT(read("reports/003-diff-fall.rwd.xml"), HasSubstr("infinite or NaN"));

  ASSERT_EQ(shell("rm in/*").status, 0);
  EXPECT_EQ(failures(), Words{"1 empty"});
}

TEST_F(Gate, AFileNameCannotBreakTheXml) {
  scratch.write("in/<a&\"\x01\xff\xef\xbf\xbf\n\xc3\xa9]]>.rwd", "");
  EXPECT_THAT(gate("--junit reports in"), FailsWith(1, "failed"));
  EXPECT_EQ(in_reports("string(//failure/@type)").at(0), "damaged");
  EXPECT_THAT(shell("xmllint --xpath 'string(//testcase/@name)' reports/001*").out,
              testing::AllOf(HasSubstr("<a&"), HasSubstr("\xc3\xa9]]>")));
}

TEST_F(Gate, ACheckThatCrashesOrIsInterruptedFailsAndLeavesNothing) {
  scratch.write("in/fall.toml", "ticks = 1000000\npreset = 'pyramid_stack'");
  for (const auto& [stop, reason] : std::map<std::string, std::string>{
           {"kill -KILL $check", "engine_fault"}, {"kill $gate", "interrupted"}}) {
    const Ran ran = shell(R"(mkdir -p tmp; TMPDIR=$PWD/tmp rewind-gate --junit reports in & gate=$!
until check=$(cat /proc/$gate/task/$gate/children) && [ "$check" ] && ls tmp/*/* >/dev/null 2>&1; do sleep 0.01; done
)" + stop + "; wait $gate");
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(in_reports("string(//failure/@type)"), Words{reason});
    EXPECT_EQ(shell("ls tmp").out, "");
  }
}

}  // namespace
}  // namespace rwd::test

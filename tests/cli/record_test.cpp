#include <unistd.h>

#include "file/recording.h"

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using Record = Cli;

TEST_F(Record, GivesTheSameBytesWhateverWasInMemory) {
  for (const std::string& source : {lab, std::string("machines"), std::string("bullets")}) {
    ASSERT_THAT(shell("MALLOC_PERTURB_=1 rewind-cli record " + source + " -o a.rwd"), Passes());
    ASSERT_THAT(shell("MALLOC_PERTURB_=165 rewind-cli record " + source + " -o b.rwd"), Passes());
    EXPECT_TRUE(read("a.rwd") == read("b.rwd")) << source;
  }
}

TEST_F(Record, ReportsWhatInfoThenFinds) {
  const Ran recorded = ok("record " + lab + " -o run.rwd");
  EXPECT_THAT(recorded.out,
              testing::StartsWith("REWIND_RECORD_PASS scenario=rewind-lab seed=20260916 ticks=600 "
                                  "bodies=49 joints=0 inputs=42 ignored=0 keyframes=13 bytes="));
  EXPECT_EQ(recorded["bytes"], std::to_string(read("run.rwd").size()));
  EXPECT_FALSE(exists("run.rwd.partial"));
  EXPECT_EQ(ok("info run.rwd")["chain"], recorded["chain"]);
}

TEST_F(Record, TheSeedChangesTheChainAndTheKeyframeIntervalDoesNot) {
  const std::string chain = ok("record " + lab + " --ticks 90 -o a.rwd")["chain"];
  EXPECT_NE(ok("record " + lab + " --ticks 90 --seed 2 -o a.rwd")["chain"], chain);
  const Ran sparse = ok("record " + lab + " --ticks 90 --keyframe-interval 0 -o a.rwd");
  EXPECT_EQ(sparse["chain"], chain);
  EXPECT_EQ(sparse["keyframes"], "1");
}

TEST_F(Record, KeepsARunThatGoesNonFiniteAndSparesTheOldFile) {
  scratch.write("run.rwd", "precious");
  const Ran ran = cli("record \"$SOURCE/tests/data/explodes.toml\" -o run.rwd");
  ASSERT_THAT(ran, FailsWith(1, "non_finite"));
  EXPECT_EQ(ran["body"], "1");
  EXPECT_EQ(read("run.rwd"), "precious");
  const Ran kept = ok("replay run.rwd.partial");
  EXPECT_EQ(std::stoi(kept["tick"]) + 1, std::stoi(ran["tick"]));
  EXPECT_EQ(kept["stopped"], "non_finite");
}

TEST_F(Record, KeepsTheModeOfAnOlderFileAndSparesAReadOnlyOne) {
  ASSERT_THAT(
      shell("install -m 600 /dev/null run.rwd; rewind-cli record bullets --ticks 1 -o run.rwd"),
      Passes());
  EXPECT_EQ(shell("stat -c %a run.rwd; chmod 400 run.rwd").out, "600\n");
  const std::string older = read("run.rwd");
  // Root may write any file until it gives that right up.
  const std::string as_a_user =
      geteuid() == 0 ? "setpriv --inh-caps=-all --bounding-set=-dac_override " : "";
  if (shell(as_a_user + "test ! -w run.rwd").status != 0)
    GTEST_SKIP() << "no file is read-only here";
  EXPECT_THAT(shell(as_a_user + "rewind-cli record bullets --ticks 2 -o run.rwd"),
              FailsWith(2, "io"));
  EXPECT_TRUE(read("run.rwd") == older);
}

TEST_F(Record, EndsABlockEarlyWhenItsInputsAreLarge) {
  scratch.write("a.toml",
                "ticks = 1000\n[[body]]\n" +
                    copies_of("[[random]]\ndo = 'fling'\nevery = 1\nstrength = 1\n", 100));
  ok("record a.toml --keyframe-interval 0 -o run.rwd");
  EXPECT_GT(must(Recording::open(scratch.path("run.rwd"))).index().blocks.size(), 2U);
  EXPECT_THAT(cli("replay run.rwd"), Passes());
}

TEST_F(Record, TakesFilesAsPeopleSaveThem) {
  scratch.write("clean.toml",
                "ticks = 40\npreset = \"pyramid_stack\"\n"
                "[[input]]\ntick = 5\ndo = \"fling\"\nbody = 9\nimpulse = [4.0, 6.0]\n"
                "[[input]]\ntick = 9\ndo = \"freeze\"\nbody = 3\n");
  scratch.write("größe 1/szene.TOML",
                "\xef\xbb\xbfticks = 40\r\npreset = \"Pyramid_Stack\"\r\n"
                "[[input]]\r\ntick = 9\r\ndo = \"FREEZE\"\r\nbody = 3\r\n"
                "[[input]]\r\ntick = 5\r\ndo = \"Fling\"\r\nbody = 9\r\nimpulse = [4, 6]\r\n");
  EXPECT_EQ(ok("record 'größe 1/szene.TOML' -o 'größe 1/lauf.rwd'")["chain"],
            ok("record clean.toml -o a.rwd")["chain"]);
}

TEST_F(Record, EveryPresetReplaysAndPassesTheOracle) {
  for (const std::string& preset :
       Words{"pyramid_stack", "domino_row", "ball_pit", "bridge", "machines", "bullets"}) {
    ok("record " + preset + " --ticks 200 -o run.rwd");
    EXPECT_THAT(cli("replay run.rwd"), Passes()) << preset;
    EXPECT_THAT(cli("oracle run.rwd --follow 20"), Passes()) << preset;
  }
}

TEST_F(Record, RealRubeScenesGoThroughAllFourSubcommands) {
  const std::filesystem::path folder = source_path("../shared/rube");
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no real scenes at " << folder;
  int valid = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string record = "record '" + entry.path().string() + "' --ticks 60 -o ";
    if (entry.path().extension() != ".json" || cli(record + "a.rwd").status != 0) continue;
    ++valid;
    ok(record + "b.rwd");
    for (const std::string& check :
         Words{"replay a.rwd", "oracle a.rwd --at 33 --follow 20", "diff a.rwd b.rwd"}) {
      EXPECT_THAT(cli(check), Passes()) << entry.path();
    }
  }
  EXPECT_EQ(valid, 10);
}

TEST_F(Record, RefusesARunWithNothingInItAndOneThatCouldNotBeReadBack) {
  scratch.write("a.toml", "preset = \"bridge\"\nticks = 0");
  scratch.write("b.json", R"({"body": []})");
  scratch.write("c.toml",
                "[world]\ngravity = [0, -1e9]\n[[body]]\n[[random]]\ndo = \"set_gravity\"\nevery = "
                "1\nstrength = 1e8");
  for (const std::string& name : Words{"a.toml", "b.json", "c.toml"}) {
    EXPECT_THAT(cli("record " + name + " -o run.rwd"), FailsWith(2, "bad_input")) << name;
  }
}

TEST_F(Record, SaysWhereAScenarioIsWrong) {
  scratch.write("crates.toml", "name = \"crates\"\n\ntick = 5\n");
  const Ran ran = cli("record crates.toml -o run.rwd");
  EXPECT_THAT(ran, FailsWith(2, "bad_input"));
  EXPECT_THAT(ran.err,
              HasSubstr("crates.toml:3:1: unknown key \"tick\" (did you mean \"ticks\"?)"));
  EXPECT_FALSE(exists("run.rwd.partial"));
}

}  // namespace
}  // namespace rwd::test

#include "check/export/export.h"

#include <nlohmann/json.hpp>

#include "base/fail.h"
#include "base/text.h"
#include "scenario/presets.h"

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Export : public Cli {
 protected:
  void record(const std::string& toml) const {
    scratch.write("s.toml", toml);
    ok("record s.toml -o run.rwd");
  }

  std::vector<std::string> exported(const std::string& format,
                                    const std::string& run = "run.rwd") const {
    ok(fmt::format("export {} --as {} -o out", run, format));
    return Ran{0, read("out"), ""}.lines();
  }

  void expect_same_chain(const std::string& source) const {
    const Ran original = ok("record " + source + " -o run.rwd");
    EXPECT_EQ(ok("export run.rwd --as scenario -o out.toml")["rows"], original["inputs"]);
    EXPECT_EQ(ok("record out.toml -o again.rwd")["chain"], original["chain"]) << source;
  }

  void forge_copy(const Forgery& forgery) const {
    forge(scratch.path("run.rwd"), scratch.path("forged.rwd"), forgery);
  }

  const std::string switching = R"(ticks = 6
body = [{name = "floor", type = "static"}, {name = "crate"}]
input = [{tick = 2, do = "freeze", body = "crate"},
         {tick = 2, do = "switch_preset", preset = "bridge"},
         {tick = 2, do = "fling", body = "plank1", impulse = [1, -0.0]},
         {tick = 4, do = "switch_preset", preset = "machines"},
         {tick = 5, do = "switch_preset", preset = "bridge"}])";
};

TEST_F(Export, AChainHasEveryTicksDigestAndDiffReadsIt) {
  ok("record " + lab + " --ticks 70 -o run.rwd");
  const std::vector<std::string> lines = exported("chain");
  ASSERT_EQ(lines.size(), 71U);
  EXPECT_EQ(lines[0], "0 " + hex_text(simulate(rewind_lab(), 0).digest()));
  EXPECT_EQ(lines[70], "70 " + hex_text(simulate(rewind_lab(), 70).digest()));
  EXPECT_EQ(ok("diff run.rwd out")["compared"], "71");
}

TEST_F(Export, AScenarioRecordsToTheSameChain) {
  expect_same_chain(lab);
  for (const auto name : preset_names()) expect_same_chain(std::string(name) + " --ticks 60");
  scratch.write("s.toml", switching);
  expect_same_chain("s.toml");
}

TEST_F(Export, AnImportedLevelBecomesAScenario) {
  scratch.write("level.json", R"({"gravity": {"x": 0, "y": -10}, "body": [
    {"fixture": [{"chain": {"vertices": {"x": [-5, 0, 5], "y": [0, -1, 0]}}}]},
    {"name": "ball", "type": 2, "awake": true, "position": {"x": 1, "y": 2},
     "fixture": [{"density": 1, "circle": {"center": 0, "radius": "3F000001"}}]}]})");
  expect_same_chain("level.json --ticks 120");
  EXPECT_THAT(read("out.toml"), HasSubstr("name = \"ball\""));
}

TEST_F(Export, WithNoSceneOnlyTheScenarioIsRefused) {
  record("ticks = 1\nbody = [{name = 'crate'}]");
  forge_copy({.header = [](Header& header) { header.scene.reset(); }});
  const Ran ran = cli("export forged.rwd --as scenario -o out");
  EXPECT_THAT(ran, FailsWith(2, "bad_input"));
  EXPECT_THAT(ran.err, HasSubstr("not from a scene"));
  EXPECT_FALSE(exists("out") || exists("out.partial"));
  EXPECT_THAT(exported("csv", "forged.rwd").back(), StartsWith("1,0,,"));
}

TEST_F(Export, ATraceHasCommandsInTheirScenarioKeys) {
  record(R"(ticks = 4
body = [{type = "static"}, {name = "a \"b\"\n"}]
joint = [{name = "axle", type = "revolute", bodies = [0, 1]}]
input = [{tick = 0, do = "set_velocity", body = 1, angular = 2},
         {tick = 1, do = "set_motor", joint = "axle", speed = 3},
         {tick = 1, do = "spawn_ball", position = [9, 9]},
         {tick = 3, do = "clear_spawned"}])");
  const std::string command = R"("event": "command", "do": )";
  EXPECT_THAT(
      exported("trace"),
      ElementsAre(R"({"tick": 0, )" + command +
                      R"("set_velocity", "body": 1, "body_name": "a \"b\"\n", "angular": 2.0})",
                  R"({"tick": 1, )" + command +
                      R"("set_motor", "joint": 0, "joint_name": "axle", "speed": 3.0})",
                  R"({"tick": 1, )" + command +
                      R"("spawn_ball", "position": [9.0, 9.0], "radius": 0.5, )"
                      R"("velocity": [0.0, 0.0]})",
                  R"({"tick": 2, "event": "spawn", "body": 2, "body_name": ""})",
                  R"({"tick": 3, )" + command + R"("clear_spawned"})",
                  R"({"tick": 4, "event": "removal", "body": 2, "body_name": ""})"));
}

TEST_F(Export, AnImpactsImpulseIsTheMomentumThatItStops) {
  record(R"(ticks = 40
world = {gravity = [0, 0], continuous = false}
body = [{name = "floor", type = "static", fixture = [{box = [5, 1]}]},
        {name = "ball", position = [2, 2], linear_velocity = [0, -3], mass = 2, fixture = [{circle = 0.5}]}])");
  const std::vector<std::string> lines = exported("trace");
  ASSERT_EQ(lines.size(), 1U);
  const auto impact = nlohmann::json::parse(lines[0]);
  EXPECT_EQ(impact["body_name"], "floor");
  EXPECT_EQ(impact["other_body_name"], "ball");
  EXPECT_NEAR(impact["point"][0].get<double>(), 2, 1e-4);
  EXPECT_NEAR(impact["impulse"].get<double>(), 6, 1e-4);
}

TEST_F(Export, ATraceShowsABallCrossASensor) {
  // The circles overlap from 2.5 s to 5.5 s. A step finds what the one before it has led to.
  record(R"(ticks = 9
world = {gravity = [0, 0], hz = 1}
body = [{name = "ball", position = [-4, 0], linear_velocity = [1, 0], fixture = [{circle = 0.5}]},
        {name = "gate", type = "static", fixture = [{circle = 1, sensor = true}]}])");
  const std::string bodies =
      R"("body": 1, "body_name": "gate", "other_body": 0, "other_body_name": "ball"})";
  EXPECT_THAT(exported("trace"), ElementsAre(R"({"tick": 4, "event": "sensor_enter", )" + bodies,
                                             R"({"tick": 7, "event": "sensor_leave", )" + bodies));
}

TEST_F(Export, AContactThatASwitchEndsKeepsItsNames) {
  record(R"(ticks = 2
body = [{name = "floor", type = "static", fixture = [{box = [5, 1]}]},
        {name = "crate", position = [0, 1.5], fixture = [{box = [0.5, 0.5]}]}]
input = [{tick = 1, do = "switch_preset", preset = "bridge"}])");
  EXPECT_THAT(exported("trace"),
              Contains(R"({"tick": 2, "event": "contact_end", "body": 0, "body_name": "floor", )"
                       R"("other_body": 1, "other_body_name": "crate"})"));
}

TEST_F(Export, NamesFollowASwitchOfPreset) {
  record(switching);
  const std::vector<std::string> trace = exported("trace");
  for (const std::string part :
       {R"("freeze", "body": 1, "body_name": "crate")", R"("switch_preset", "preset": "machines")",
        R"("fling", "body": 1, "body_name": "plank1", "impulse": [1.0, -0.0])",
        R"(3, "event": "removal", "body": 1, "body_name": "crate")",
        R"(3, "event": "spawn", "body": 1, "body_name": "plank1")",
        R"(5, "event": "removal", "body": 1, "body_name": "plank1")"}) {
    EXPECT_THAT(trace, Contains(HasSubstr(part)));
  }
  const std::vector<std::string> csv = exported("csv");
  for (const std::string start : {"2,1,crate,", "3,1,plank1,", "5,1,small_gear,", "6,1,plank1,"})
    EXPECT_THAT(csv, Contains(StartsWith(start)));
}

TEST_F(Export, CsvHasEveryPoseOfEveryTick) {
  record(R"(ticks = 2
world = {gravity = [0, 0], hz = 4}
body = [{name = "puck", position = [1, 2], linear_velocity = [-2, 1], angular_velocity = 1}])");
  EXPECT_THAT(exported("csv"),
              ElementsAre("tick,id,name,x,y,angle,vx,vy,angular_velocity,awake,frozen",
                          "0,0,puck,1.0,2.0,0.0,-2.0,1.0,1.0,true,false",
                          "1,0,puck,0.5,2.25,0.25,-2.0,1.0,1.0,true,false",
                          "2,0,puck,0.0,2.5,0.5,-2.0,1.0,1.0,true,false"));
}

TEST_F(Export, CsvNamesAreQuotedAndNeverFormulas) {
  for (const auto& [name, cell] : std::map<std::string, std::string>{{"=1+1", "'=1+1"},
                                                                     {"+a", "'+a"},
                                                                     {"-a", "'-a"},
                                                                     {"@a", "'@a"},
                                                                     {" =a", "\"' =a\""},
                                                                     {"\t=a", "\"'\t'=a\""},
                                                                     {"a;=b", "\"a;'=b\""},
                                                                     {"a-b", "a-b"},
                                                                     {"a,b\nc", "\"a,b\nc\""},
                                                                     {"a\"b", R"("a""b")"}}) {
    record(fmt::format("ticks = 1\n[[body]]\nname = {}", quote(name)));
    exported("csv");
    EXPECT_THAT(read("out"), HasSubstr("\n0,0," + cell + ",0.0,"));
  }
}

TEST_F(Export, OnlyTheChainOfARunThatDoesNotReproduceIsWritten) {
  ok("record " + lab + " --ticks 90 -o run.rwd");
  forge_copy({.header = [](Header& header) { header.fingerprint.c_library = "other"; },
              .step = [](Tick tick, Input&, StepResult& step) { step.digest ^= tick / 80; }});
  scratch.write("out", "precious");
  for (const std::string format : {"trace", "csv"}) {
    const Ran ran = cli("export forged.rwd -o out --as " + format);
    EXPECT_THAT(ran, FailsWith(3, "fingerprint"));
    EXPECT_EQ(ran["tick"], "81");
    EXPECT_EQ(read("out"), "precious");
    EXPECT_FALSE(exists("out.partial"));
  }
  EXPECT_EQ(exported("chain", "forged.rwd").size(), 91U);
}

TEST_F(Export, WritesAsItGoesAndDiscardsWhenInterrupted) {
  ok("record " + lab + " --ticks 200 -o run.rwd");
  const auto stop_once_written = [&](Tick done, Tick total) -> Result<> {
    if (done > total / 2 || read("out.partial").empty()) return {};
    return fail(Reason::Interrupted, "stop");
  };
  EXPECT_EQ(outcome(export_recording(scratch.path("run.rwd"), scratch.path("out"),
                                     {ExportFormat::Csv, stop_once_written})),
            "interrupted: stop");
  EXPECT_FALSE(exists("out") || exists("out.partial"));
}

TEST_F(Export, RefusesDamageAndReportsAFailedWrite) {
  ok("record " + lab + " --ticks 100 -o run.rwd");
  std::string bytes = read("run.rwd");
  bytes[bytes.size() / 2] ^= 1;
  scratch.write("bad.rwd", bytes);
  EXPECT_THAT(cli("export bad.rwd --as chain -o out"), FailsWith(2, "damaged"));
  EXPECT_THAT(cli("export run.rwd --as chain -o run.rwd"), FailsWith(2, "usage"));
  EXPECT_THAT(shell("ulimit -f 8; rewind-cli export run.rwd --as csv -o out"), FailsWith(2, "io"));
  EXPECT_FALSE(exists("out") || exists("out.partial"));
}

}  // namespace
}  // namespace rwd::test

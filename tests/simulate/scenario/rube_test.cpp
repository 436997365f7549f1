#include <box2d/box2d.h>

#include "box2d2/scene/scene_math.h"
#include "box2d2/state/digest.h"

#include "simulate/scenario/scenarios.h"

namespace rwd::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

Result<Scenario> load_json(const std::string& text) { return load_text(text, "l.json"); }

const std::string level = R"(// A floor that runs left to right, and a ball.
{"gravity": {"x": 0, "y": "C1200000"}, "body": [
  {"fixture": [{"chain": {"vertices": {"x": [-5, 0, 0.001, 5], "y": [0, 0, 0, 0]}}}]},
  {"name": "ball", "type": 2, "awake": true, "position": {"x": 1, "y": 2e+000}, "linearVelocity": 0,
   "fixture": [{"circle": {"center": 0, "radius": "3F000000"}}]}, null, 7]})";

TEST(Rube, AChainFloorHoldsWhicheverWayItRuns) {
  const Scenario scenario = must(load_json(level));
  EXPECT_EQ(scenario.scene.bodies[0].fixtures.size(), 2U);
  EXPECT_NEAR(play(scenario, 120).poses.at(1).position.y, 0.5, 0.02);
  EXPECT_THAT(scenario.notes, Contains(StartsWith("chains become")).Times(1));
  EXPECT_THAT(scenario.notes, Contains(StartsWith("segments of 5 mm")));
}

TEST(Rube, AnAbsentValueIsZeroNotBox2DsDefault) {
  const Scene scene = must(load_json(level)).scene;
  EXPECT_FALSE(scene.settings.sleeping);
  EXPECT_TRUE(scene.settings.auto_clear_forces);
  EXPECT_FALSE(scene.bodies[0].def.awake);
  EXPECT_EQ(scene.bodies[1].fixtures[0].def.friction, 0);
  EXPECT_EQ(scene.bodies[1].def.mass, 1);
}

TEST(Rube, NullIsNoNumber) {
  for (const std::string number :
       {R"("C1200000")", "0.001", R"({"x": 1, "y": 2e+000})", R"("3F000000")"}) {
    std::string text = level;
    text.replace(text.find(number), number.size(), "null");
    EXPECT_THAT(outcome(load_json(text)),
                testing::ContainsRegex("^bad_input: .*l.json:[2-5]: .* must be "))
        << number;
  }
  EXPECT_EQ(outcome(load_json(R"({"body": [{"name": null, "fixture": null}]})")), "ok");
}

TEST(Rube, SaysThatADumpFromAPortIsNotRead) {
  EXPECT_THAT(outcome(load_text("[Scene]\n  BodyDef bd = new BodyDef();\n", "dump.cs")),
              HasSubstr("only C++ dumps are read"));
}

TEST(Rube, AFilterKeepsTheLowBitsOfAnInt) {
  const auto with_filter = [](const std::string& keys) {
    return load_json(R"({"body": [{"fixture": [{"circle": {"radius": 1}, )" + keys + "}]}]}");
  };
  const Scenario scenario = must(with_filter(
      R"("filter-maskBits": -1, "filter-categoryBits": 65538, "filter-groupIndex": 65535)"));
  const FixtureDef& def = scenario.scene.bodies[0].fixtures[0].def;
  EXPECT_EQ(def.mask_bits, 65535);
  EXPECT_EQ(def.category_bits, 2);
  EXPECT_EQ(def.group_index, -1);
  EXPECT_THAT(outcome(with_filter(R"("filter-maskBits": 4294967296)")), HasSubstr("whole number"));
}

TEST(Rube, MendsOrLeavesOutPolygonsAndCountsThem) {
  const Scenario scenario = must(load_json(R"({"body": [{"fixture": [
    {"polygon": {"vertices": {"x": [0, 1], "y": [0, 0]}}},
    {"polygon": {"vertices": {"x": [0, 4, 1, 0], "y": [0, 0, 1, 4]}}},
    {"polygon": {"vertices": {"x": [0, 1, 2], "y": [0, 0, 0]}}},
    {"polygon": {"vertices": {"x": [0], "y": [0]}}}]}]})"));
  const auto& fixtures = scenario.scene.bodies[0].fixtures;
  ASSERT_EQ(fixtures.size(), 2U);
  EXPECT_EQ(fixtures[0].def.shape, ShapeKind::Edge);
  EXPECT_EQ(fixtures[1].vertices.size(), 3U);
  EXPECT_THAT(scenario.notes, Contains(HasSubstr("left out (2 in this scene)")));
}

TEST(Rube, MakesGearsLastAndLeavesOutJointsOnMissingBodies) {
  const Scenario scenario = must(load_json(R"({"body": [{}, {"type": 2}, {"type": 2}], "joint": [
    {"type": "gear", "joint1": 1, "joint2": 2, "ratio": 2}, {"type": "weld", "bodyB": 9},
    {"type": "revolute", "bodyB": 1}, {"type": "revolute", "bodyB": 2},
    {"type": "mouse", "bodyB": 1, "anchorB": {"x": 3}, "target": {"x": 4}, "frequency": 1}]})"));
  const auto& joints = scenario.scene.joints;
  ASSERT_EQ(joints.size(), 4U);
  EXPECT_EQ(joints[2].def.grab.x, 3);
  EXPECT_FLOAT_EQ(joints[2].def.stiffness, 4 * b2_pi * b2_pi);
  EXPECT_EQ(joints[3].def.type, JointKind::Gear);
  EXPECT_EQ(joints[3].def.body_b, 2U);
}

TEST(Rube, AGearKeepsItsJointsWhenAnEarlierOneIsLeftOut) {
  const Scene scene =
      must(load_json(R"({"gravity": 0.0, "body": [{}, {"type": 2}, {"type": 2}], "joint": [
    {"type": "revolute", "bodyA": 0, "bodyB": 9}, {"type": "revolute", "bodyA": 0, "bodyB": 1},
    {"type": "revolute", "bodyA": 0, "bodyB": 2},
    {"type": "gear", "bodyA": 1, "bodyB": 2, "joint1": 1, "joint2": 2, "ratio": 1},
    {"type": "gear", "bodyA": 1, "bodyB": 2, "joint1": 0, "joint2": 2, "ratio": 1}]})"))
          .scene;
  ASSERT_EQ(scene.joints.size(), 3U);
  EXPECT_EQ(scene.joints[2].def.joint2, 1U);
  EXPECT_THAT(outcome(load_json(R"({"gravity": -10, "body": [{}]})")), HasSubstr("zero vector"));
}

TEST(Rube, IsTheBaseOfAScenarioBesideIt) {
  const Scratch scratch;
  scratch.write("level.json", level);
  const Scenario scenario = must(load_scenario(scratch.write(
      "s.toml",
      "scene = 'level.json'\ninput = [{tick = 0, do = 'freeze', body = 'ball'}]\n[[body]]")));
  EXPECT_EQ(scenario.scene.bodies.size(), 3U);
  EXPECT_EQ(scenario.inputs.at(0).command.target, 1U);
  EXPECT_FALSE(scenario.notes.empty());
}

TEST(Rube, SaysWhereAndWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\n  oops}", ":2:3: not valid JSON"},
      {"", ":1:1: not valid JSON"},
      {"[]", R"(: no "body" array)"},
      {R"({"metaworld": {}})", ":1: metaworld: this is the R.U.B.E. editor's own format"},
      {R"({"body": 1})", R"(:1: body: "body" must be an array)"},
      {R"({"body": [1]})", R"(:1: body[0]: "body" must be an object)"},
      {"{\"body\": [{},\n{\"type\": 3\n}]}", R"(:2: body[1].type: "type" must be a whole number)"},
      {R"({"body": [{"angle": "7FC00000"}]})", R"(:1: body[0].angle: "angle" must be a finite)"},
      {R"({"body": [{"angle": "up"}]})", R"(:1: body[0].angle: "angle" must be a number)"},
      {R"({"body": [{"fixture": [{"circle": {}}]}]})", ":1: body[0].fixture[0]: body 0: circle's"},
      {R"({"body": [{"fixture": [{"chain": {}}]}]})", ":1: body[0].fixture[0].chain: the vertices"},
      {R"({"body": [{}], "joint": [{"type": "glue"}]})", ":1: joint[0].type: unknown joint type"},
      {R"({"body": [{}], "joint": [{"type": "weld"}]})", ":1: joint[0]: joint 0: it joins body 0"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(outcome(load_json(text)), StartsWith("bad_input: l.json" + message)) << text;
  }
  EXPECT_THAT(outcome(load_json(std::string(100'000, '['))), StartsWith("limit: l.json:1: nested"));
}

class RealScenes : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(path(""))) GTEST_SKIP() << path("") << " is absent";
  }
  static std::string path(const std::string& name) { return source_path("../shared/rube/" + name); }
};

void expect_lengths_hold(const Scene& scene, std::span<const Pose> poses) {
  const auto at = [&](std::uint32_t body, Vec2 anchor) {
    return world_point({.position = poses[body].position, .angle = poses[body].angle}, anchor);
  };
  for (const auto& [name, def] : scene.joints) {
    if (def.type != JointKind::Distance) continue;
    const float length =
        distance_between(at(def.body_a, def.local_anchor_a), at(def.body_b, def.local_anchor_b));
    EXPECT_GT(length, def.min_length - 0.05F) << name;
    EXPECT_LT(length, def.max_length + 0.05F) << name;
  }
}

TEST_F(RealScenes, RunHoldTheirJointsAndSurviveExport) {
  for (const std::string& name :
       Words{"JesseTG__bodies1", "VonHirsch__truck", "abakobo__ejt", "abakobo__everyjointscusto",
             "abakobo__test2", "indiumindeed__joints", "indiumindeed__palm", "szdenny__dominoTower",
             "szdenny__gravitation", "szdenny__rube"}) {
    SCOPED_TRACE(name);
    const Scenario scenario = must(load_scenario(path(name + ".json")));
    const std::vector<Pose> poses = play(scenario, 120).poses;
    EXPECT_EQ(outcome(check_finite(poses, 120)), "ok");
    expect_lengths_hold(scenario.scene, poses);
    expect_round_trip(scenario);
  }
}

TEST_F(RealScenes, NothingFallsThroughAChainFloor) {
  for (const std::string& name :
       Words{"abakobo__ejt", "abakobo__everyjointscusto", "szdenny__rube"}) {
    for (const Pose& pose : play(must(load_scenario(path(name + ".json"))), 600).poses) {
      // Ten seconds of free fall would end near -100.
      EXPECT_GT(pose.linear_velocity.y, -25) << name << " body " << pose.id;
    }
  }
}

TEST_F(RealScenes, TheInvalidOnesNameTheirCause) {
  EXPECT_THAT(outcome(load_scenario(path("abakobo__tanksolotest.json"))),
              HasSubstr("editor's own format"));
  EXPECT_THAT(outcome(load_scenario(path("indiumindeed__bike.json"))),
              HasSubstr(":7244:5: not valid JSON"));
}

}  // namespace
}  // namespace rwd::test

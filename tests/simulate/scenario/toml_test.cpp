#include <cfloat>

#include <box2d/box2d.h>

#include "box2d2/state/compare.h"

#include "simulate/scenario/scenarios.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Two lines.
const std::string two_bodies =
    R"(body = [{name = "a", position = [1, 2], angle = 0.3, fixture = [{box = [1, 0.5]}]},
{name = "b", position = [4, 6], angle = 1.1, fixture = [{circle = 0.5, center = [1, 0]}]}]
)";

JointDef joint_of(const std::string& keys) {
  return must(load_text(two_bodies + "[[joint]]\nbodies = [0, 'b']\n" + keys)).scene.joints[0].def;
}

std::string fixture(const std::string& keys) { return "[[body]]\n[[body.fixture]]\n" + keys; }
std::string joint(const std::string& keys) { return two_bodies + "[[joint]]\n" + keys; }
std::string input(const std::string& keys) { return two_bodies + "[[input]]\ntick = 1\n" + keys; }
std::string rule(const std::string& keys) { return two_bodies + "[[random]]\n" + keys; }

TEST(Toml, SaysWhereAndWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"tick = 3", R"(:1:1: unknown key "tick" (did you mean "ticks"?))"},
      {"", ": there is nothing to simulate"},
      {"[=", ":1:2: not valid TOML"},
      {"seed = -1", R"(:1:8: "seed" must be a whole number)"},
      {"ticks = true", R"(:1:9: "ticks" must be a whole number)"},
      {"name = 3", R"(:1:8: "name" must be text)"},
      {"preset = 'brige'", R"(:1:10: unknown preset "brige" (did you mean "bridge"?))"},
      {"preset = 'bridge'\nscene = 'x.json'", ":2:9: a scenario starts from a preset or"},
      {"world = 1", R"(:1:9: "world" must be a table)"},
      {"[world]\nhz = 0", ":2:6: hz is 0"},
      {"[world]\nsleeping = 1", R"(:2:12: "sleeping" must be true or false)"},
      {"[world]\ngravity = [0, nan]", R"(:2:15: "gravity" must be a finite number)"},
      {"[world]\ngravity = [0, 1e39]", R"(:2:15: "gravity" must be a finite number)"},
      {"[world]\ngravity = -10", R"(:2:11: "gravity" must be given as [x, y])"},
      {"[body]", R"(:1:1: "body" must be a list of tables. Start each with [[body]])"},
      {"[[body]]\ntype = 'solid'", R"(:2:8: unknown type "solid")"},
      {"[[body]]\nmass = 0", ":2:8: body 0: mass is 0"},
      {fixture("density = 1"), ":2:1: the fixture has no shape"},
      {fixture("circel = 1"),
       R"(:3:1: unknown key "circel" for a fixture (did you mean "circle"?))"},
      {fixture("box = [1, 1]\ncircle = 1"), ":4:10: a fixture has one shape"},
      {fixture("circle = 1\nangle = 1"), R"(:4:1: unknown key "angle" for this circle)"},
      {fixture("circle = 0"), ":3:10: body 0: circle's radius is 0"},
      {fixture("circle = 1\nfriction = -1"), ":4:12: body 0: friction is -1"},
      {fixture("circle = 1\nmask_bits = 65536"), R"(:4:13: "mask_bits" must be a whole number)"},
      {fixture("chain = [1, 2]"), R"(:3:9: "chain" must be a list of points)"},
      {fixture("edge = [[0, 0], [1, 0]]\nprev_vertex = [0, 1]"), ":4:15: a two-sided edge has no"},
      {joint("bodies = [0, 1]"), R"(:3:1: "type" is missing)"},
      {joint("type = 'weld'"), R"(:3:1: "bodies" is missing)"},
      {joint("type = 'weld'\nbodies = [0]"), R"(:5:10: "bodies" must be a list of two)"},
      {joint("type = 'weld'\nbodies = [0, 2]"), ":5:14: there is no body 2"},
      {joint("type = 'weld'\nbodies = [0, 0]"), ":5:10: joint 0: it joins body 0 to itself"},
      {joint("type = 'weld'\naxis = [0, 1]"), R"(:5:1: unknown key "axis" for a weld joint)"},
      {joint("type = 'weld'\nfrequency = 1\nstiffness = 1"),
       R"(:5:13: "frequency" and "stiffness")"},
      {joint("type = 'weld'\nbodies = [0, 1]\nfrequency = -1"),
       R"(:6:13: "frequency" must be 0 or)"},
      {joint("type = 'weld'\nbodies = [0, 1]\ndamping_ratio = 1"),
       R"(:3:1: "frequency" is missing)"},
      {joint("type = 'rope'\nbodies = [0, 1]\nanchors = [[0, 0]]"),
       R"(:6:11: "anchors" must be two)"},
      {joint("type = 'wheel'\nbodies = [0, 1]\naxis = [0, 0]"), ":6:8: joint 0: the axis has no"},
      {input("do = 'flng'"), R"(:5:6: unknown command "flng" (did you mean "fling"?))"},
      {input("do = 'fling'\nbody = 0"), R"(:3:1: "impulse" is missing)"},
      {input("do = 'fling'\nbody = 0\nimpulse = [1e30, 0]"), ":7:11: impulse is 1e+30"},
      {input("do = 'freeze'\nbody = 0\nangle = 1"), R"(:7:1: unknown key "angle" for freeze)"},
      {input("do = 'freeze'\nbody = 'c'"), R"(:6:8: no body is named "c")"},
      {input("do = 'freeze'\nbody = 2"), ":6:8: there is no body 2"},
      {input("do = 'freeze'\nbody = -1"), R"(:6:8: "body" must be a body's name)"},
      {input("do = 'teleport'\nbody = 0"), ":3:1: teleport changes nothing"},
      {input("do = 'spawn_ball'\nposition = [0, 0]\nradius = 0"), ":7:10: radius is 0"},
      {"preset = 'machines'\ninput = [{tick = 0, do = 'set_motor', speed = 1,  joint = 'rod'}]",
       ":2:59: set_motor cannot drive a distance joint"},
      {"body = [{name = 'x'}, {name = 'x'}]\ninput = [{tick = 0, do = 'freeze', body = 'x'}]",
       R"(:2:43: body 0 and body 1 are both named "x")"},
      {rule("do = 'fling'\nevery = 0"), R"(:5:9: "every" must be a whole number from 1)"},
      {rule("do = 'fling'\nstrength = -1"), R"(:5:12: "strength" must be 0 to)"},
      {rule("do = 'fling'\nbodies = ['a', 'c']"), R"(:5:16: no body is named "c")"},
      {rule("do = 'fling'\nduration = 3"), R"(:5:1: unknown key "duration" for a random fling)"},
      {rule("do = 'teleport'\narea = [[0, 0]]"), R"(:5:8: "area" must be two opposite corners)"},
      {rule("do = 'set_motor'"), ":3:1: the scene has no joint with a motor"},
      {rule("do = 'switch_preset'"), ":4:6: switch_preset cannot be random"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(outcome(load_text(text)), StartsWith("bad_input: s.toml" + message)) << text;
  }
}

TEST(Toml, RefusesWhatIsBeyondALimit) {
  std::string dotted;
  for (int i = 0; i < 100'000; ++i) dotted += "'a,'.";
  std::string rules;
  for (int i = 0; i <= 256; ++i) rules += "[[random]]\ndo = 'clear_spawned'\n";
  for (const std::string& text :
       {rules, dotted + "a = 1", "a = " + std::string(1000, '['), std::string("ticks = 100000001"),
        std::string("preset = 'bridge'\n[world]\nbody_cap = 3")}) {
    EXPECT_THAT(outcome(load_text(text)), StartsWith("limit: s.toml:"));
  }
  const std::string dots(100, '.');
  EXPECT_EQ(outcome(load_text("# " + dots + "\nname = '''" + dots + "'''\n[[body]]")), "ok");
}

TEST(Toml, TakesFilesAsPeopleSaveThem) {
  const Scenario clean = must(load_text(R"(preset = "bridge"
input = [{tick = 1, do = "freeze", body = 1}, {tick = 5, do = "torque", body = 27, torque = 2.0}]
[[body]]
type = "dynamic"
fixture = [{loop = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]}])"));
  const Scenario messy = must(load_text(
      "\xef\xbb\xbfpreset = 'Bridge'\r\ninput = [{tick = 5, do = 'TORQUE', body = 'ящик', torque = "
      "2}, {tick = 1.0, do = 'Freeze', body = 'plank1'}]\r\n[[body]]\r\nname = 'ящик'\r\ntype = "
      "'Dynamic'\r\nfixture = [{loop = [[0, 0], [1, 0], [0, 1], [0, 0]]}]\r\n",
      "сцена.toml"));
  EXPECT_EQ(messy.name, "сцена");
  EXPECT_FALSE(first_difference(clean.scene, messy.scene));
  for (const Tick tick : {1, 5}) {
    EXPECT_EQ(input_of(messy, tick).commands.size(), 1U);
    EXPECT_FALSE(first_difference(input_of(clean, tick), input_of(messy, tick)));
  }
}

TEST(Toml, GivesTheBitsOfAPlainBox2DProgram) {
  const Scenario scenario = must(load_text(two_bodies + R"(joint = [
{type = "weld", bodies = [0, 1], anchor = [2, 3], frequency = 2, damping_ratio = 0.5},
{type = "distance", bodies = [0, 1], anchors = [[1.5, 2], [4, 7]]},
{type = "prismatic", bodies = [0, 1], anchor = [2, 3], axis = [1, 2]},
{type = "motor", bodies = [0, 1], max_force = 1, max_torque = 1},
{type = "pulley", bodies = [0, 1], anchors = [[1, 3], [4, 7]], ground_anchor_a = [0, 9], ground_anchor_b = [5, 9]}])"));
  b2World world({0, -10});
  const auto add = [&](b2Vec2 position, float angle, const b2Shape& shape) {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = position;
    def.angle = angle;
    b2Body* body = world.CreateBody(&def);
    body->CreateFixture(&shape, 1);
    return body;
  };
  b2PolygonShape box;
  box.SetAsBox(1, 0.5F);
  b2CircleShape circle;
  circle.m_radius = 0.5F;
  circle.m_p = {1, 0};
  b2Body* a = add({1, 2}, 0.3F, box);
  b2Body* b = add({4, 6}, 1.1F, circle);
  b2WeldJointDef weld;
  weld.Initialize(a, b, {2, 3});
  b2AngularStiffness(weld.stiffness, weld.damping, 2, 0.5F, a, b);
  b2DistanceJointDef rod;
  rod.Initialize(a, b, {1.5F, 2}, {4, 7});
  b2PrismaticJointDef slider;
  slider.Initialize(a, b, {2, 3}, {1, 2});
  b2MotorJointDef motor;
  motor.Initialize(a, b);
  b2PulleyJointDef pulley;
  pulley.Initialize(a, b, {0, 9}, {5, 9}, {1, 3}, {4, 7}, 1);
  for (const b2JointDef* def : std::array<b2JointDef*, 5>{&weld, &rod, &slider, &motor, &pulley}) {
    world.CreateJoint(def);
  }
  for (int tick = 0; tick < 60; ++tick) world.Step(1.0F / 60, 8, 3);

  const Pose pose = play(scenario, 60).poses[1];
  EXPECT_EQ(pose.position.x, b->GetPosition().x);
  EXPECT_EQ(pose.position.y, b->GetPosition().y);
  EXPECT_EQ(pose.angle, b->GetAngle());
}

TEST(Toml, ARopeAndASpringAreNotRods) {
  const JointDef rope = joint_of("type = 'Rope'");
  EXPECT_EQ(rope.type, JointKind::Distance);
  EXPECT_EQ(rope.min_length, 0);
  EXPECT_EQ(rope.max_length, 5);
  const JointDef spring = joint_of("type = 'distance'\nfrequency = 2");
  EXPECT_GT(spring.stiffness, 0);
  EXPECT_EQ(spring.length, 5);
  EXPECT_EQ(spring.max_length, FLT_MAX);
}

TEST(Toml, AMouseJointGrabsAtItsTargetUnlessToldOtherwise) {
  EXPECT_EQ(joint_of("type = 'mouse'\ntarget = [7, 8]").grab.x, 7);
  EXPECT_EQ(joint_of("type = 'mouse'\nanchor = [3, 8]").target.x, 3);
  EXPECT_EQ(joint_of("type = 'mouse'").grab.x, 4);
}

TEST(Toml, MassAloneKeepsTheCentreAndScalesTheInertia) {
  const BodyDef def =
      must(load_text("[[body]]\nmass = 10\nfixture = [{circle = 1, center = [2, 0]}]"))
          .scene.bodies[0]
          .def;
  EXPECT_TRUE(def.has_mass);
  EXPECT_FLOAT_EQ(def.center.x, 2);
  EXPECT_FLOAT_EQ(def.inertia, 10 * (0.5F + 4));
}

TEST(Toml, AChainCollidesOnTheRightOfItsDirection) {
  const auto height_after_drop = [](const std::string& chain) {
    const Scenario scenario =
        must(load_text("body = [{type = 'static', fixture = [{chain = " + chain +
                       "}]}, {position = [0, 2], fixture = [{circle = 0.5}]}]"));
    EXPECT_EQ(std::abs(scenario.scene.bodies[0].fixtures[0].def.prev_vertex.x), 15);
    return play(scenario, 120).poses[1].position.y;
  };
  EXPECT_NEAR(height_after_drop("[[5, 0], [-5, 0]]"), 0.5, 0.02);
  EXPECT_LT(height_after_drop("[[-5, 0], [5, 0]]"), -5);
}

TEST(Toml, NamesAndSettingsFollowASwitchOfPreset) {
  const Scenario scenario = must(load_text(R"(preset = "pyramid_stack"
world.hz = 120
input = [{tick = 9, do = "freeze", body = "box3"}, {tick = 9, do = "switch_preset", preset = "bridge"},
         {tick = 9, do = "freeze", body = "plank5"}, {tick = 9, do = "switch_preset", preset = "bullets"}])"));
  const Input at_switch = input_of(scenario, 9);
  ASSERT_EQ(at_switch.commands.size(), 4U);
  EXPECT_EQ(at_switch.commands[0].target, 3U);
  EXPECT_EQ(at_switch.commands[2].target, 5U);
  EXPECT_EQ(at_switch.scenes.at(at_switch.commands[3].target).preset, "bullets");
  EXPECT_EQ(at_switch.scenes[0].settings.hz, 120);
}

TEST(Toml, TakesTheIdOfABallThatWillBeSpawned) {
  const std::string freeze = input("do = 'freeze'\nbody = 2\n");
  EXPECT_EQ(
      outcome(load_text(freeze + "[[input]]\ntick = 0\ndo = 'spawn_ball'\nposition = [0, 0]")),
      "ok");
  EXPECT_EQ(outcome(load_text(freeze + "[[random]]\ndo = 'spawn_ball'")), "ok");
}

TEST(Toml, NotesAnInputPastTheEnd) {
  const Scenario scenario = must(load_text("ticks = 1\n" + input("do = 'clear_spawned'")));
  EXPECT_THAT(scenario.notes, testing::ElementsAre(HasSubstr("tick 1 or later")));
  EXPECT_EQ(scenario.inputs.size(), 1U);
}

TEST(Source, ThatIsNoScenarioIsExplained) {
  EXPECT_THAT(outcome(load_scenario("pyramid_stak")),
              testing::AllOf(StartsWith("io: "), HasSubstr(R"(did you mean "pyramid_stack")")));
  EXPECT_THAT(outcome(load_text("x", "run.rwd")), HasSubstr("a recording, not a scenario"));
  EXPECT_THAT(outcome(load_text(std::string(9, '\0'))), HasSubstr("a binary file"));
  EXPECT_THAT(outcome(load_text("scene = 'gone.json'")), StartsWith("io: s.toml:1:9: "));
}

TEST(InputsFile, IsReadAgainstARunSoFar) {
  const Scratch scratch;
  const Scene scene = must(load_scenario("bridge")).scene;
  const std::string path = scratch.write("i.toml", R"(input = [
{tick = 50, do = "freeze", body = "plank2"}, {tick = 40, do = "destroy", body = 30}])");
  const auto inputs = must(load_inputs(path, scene, {.tick = 40, .body_ids = 31}));
  ASSERT_EQ(inputs.size(), 2U);
  EXPECT_EQ(inputs[0].command.target, 30U);
  EXPECT_EQ(inputs[1].command.target, 2U);
  EXPECT_THAT(outcome(load_inputs(path, scene)), HasSubstr("there is no body 30"));
  EXPECT_THAT(outcome(load_inputs(path, scene, {.tick = 41})), HasSubstr("from 41"));
  EXPECT_THAT(outcome(load_inputs(scratch.write("j.toml", "seed = 1"), scene)),
              HasSubstr(R"(unknown key "seed")"));
}

}  // namespace
}  // namespace rwd::test

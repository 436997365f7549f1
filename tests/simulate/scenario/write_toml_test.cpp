#include "box2d2/state/compare.h"
#include "scenario/presets.h"

#include "simulate/scenario/scenarios.h"

namespace rwd::test {

void expect_round_trip(const Scenario& scenario) {
  SCOPED_TRACE(scenario.name);
  const std::string text = must(to_toml(scenario));
  const Scenario again = must(load_text(text));
  if (const auto difference = first_difference(scenario.scene, again.scene)) {
    ADD_FAILURE() << difference->text();
  }
  for (const TimedCommand& input : scenario.inputs) {
    EXPECT_FALSE(first_difference(input_of(scenario, input.tick), input_of(again, input.tick)));
  }
  EXPECT_EQ(again.scene.preset, scenario.scene.preset);
  EXPECT_EQ(must(to_toml(again)), text);
}

namespace {

using testing::HasSubstr;

TEST(ToToml, KeepsEveryPreset) {
  for (const auto name : preset_names()) expect_round_trip(must(load_scenario(std::string(name))));
}

TEST(ToToml, KeepsAwkwardNamesValuesAndEveryCommand) {
  expect_round_trip(must(load_text(R"(name = "a \"b\"\n"
seed = 9223372036854775807
world = {hz = 59.94, sub_stepping = true, gravity = [-0.0, 7.038531e-26]}
body = [{name = "1", mass = 3, fixture = [{box = [1, 2], angle = 1, group_index = -3}]},
        {name = "x", fixture = [{edge = [[0, 0], [1, 0]], one_sided = true, next_vertex = [0, 0]}]},
        {name = "x", fixture = [{polygon = [[0, 0], [1, 0], [0, 1], [0, 0]]}]},
        {type = "static", fixture = [{chain = [[0, 0], [1, 0], [2, 1], [3, 1], [4, 0]]}]}]
joint = [{type = "revolute", bodies = [1, 2], reference_angle = 1, max_motor_torque = 3.4028235e38},
         {type = "pulley", bodies = [0, 3], collide_connected = false}]
input = [{tick = 0, do = "fling", body = 1, impulse = [0, 0]},
         {tick = 0, do = "force", body = "1", force = [1, 0]},
         {tick = 1, do = "torque", body = 2, torque = 0},
         {tick = 2, do = "set_velocity", body = 0, angular = 0},
         {tick = 2, do = "teleport", body = 0, position = [0, 0]},
         {tick = 3, do = "spawn_ball", position = [1, 1], radius = 2, velocity = [3, 4]},
         {tick = 4, do = "freeze", body = 4}, {tick = 5, do = "unfreeze", body = 4},
         {tick = 5, do = "destroy", body = 4}, {tick = 5, do = "clear_spawned"},
         {tick = 6, do = "set_motor", joint = 0, speed = 2},
         {tick = 6, do = "set_gravity", gravity = [0, 0]},
         {tick = 7, do = "switch_preset", preset = "bridge"},
         {tick = 7, do = "destroy", body = "plank9"}])")));
}

TEST(ToToml, LeavesDefaultsOut) {
  EXPECT_EQ(must(to_toml(must(load_text("[[body]]\nawake = true\nfixture = [{circle = 2}]")))),
            "name = \"s\"\nseed = 0\nticks = 600\n\n[[body]]\n[[body.fixture]]\ncircle = 2.0\n");
}

TEST(ToToml, RefusesWhatWouldNotComeBack) {
  Scenario scenario = must(load_scenario("bridge"));
  Scene retuned = scenario.scene;
  retuned.bodies[1].def.angle = 1;
  scenario.inputs = {{3, {.kind = CommandKind::SwitchPreset}, std::make_shared<Scene>(retuned)}};
  EXPECT_THAT(outcome(to_toml(scenario)), HasSubstr("tick 3: a scenario can only switch"));
  scenario.inputs = {{3, {.kind = CommandKind::Destroy, .target = 999}}};
  EXPECT_THAT(outcome(to_toml(scenario)), HasSubstr("there is no body 999"));
  scenario.rules.emplace_back();
  EXPECT_THAT(outcome(to_toml(scenario)), HasSubstr("random rules"));
}

}  // namespace
}  // namespace rwd::test

#include <cmath>
#include <set>

#include "box2d2/scene/scene_check.h"
#include "box2d2/state/compare.h"

#include "simulate/scenario/scenarios.h"

namespace rwd::test {
namespace {

Scenario with_rule(const std::string& keys, const std::string& preset = "pyramid_stack") {
  return must(load_text("preset = '" + preset + "'\n[[random]]\n" + keys));
}

TEST(RandomRule, DependsOnlyOnSeedRuleAndTick) {
  Scenario scenario = with_rule("do = 'fling'\nevery = 30\n[[random]]\ndo = 'fling'\nevery = 30");
  const Input first = input_of(scenario, 90);
  EXPECT_NE(first.commands.at(0).vector.x, first.commands.at(1).vector.x);
  EXPECT_TRUE(first_difference(first, input_of(scenario, 30)));
  EXPECT_FALSE(first_difference(first, input_of(scenario, 90)));
  scenario.seed = 1;
  EXPECT_TRUE(first_difference(first, input_of(scenario, 90)));
}

TEST(RandomRule, KeepsToItsTicksBodiesAndStrength) {
  const Scenario scenario = with_rule(
      "do = 'fling'\nfrom = 5\nevery = 3\nuntil = 95\nstrength = 8\nbodies = ['box4', 9]");
  std::set<std::uint32_t> targets;
  for (Tick tick = 0; tick < 120; ++tick) {
    const Input input = input_of(scenario, tick);
    EXPECT_EQ(input.commands.size(), tick >= 5 && tick < 95 && tick % 3 == 2 ? 1U : 0U) << tick;
    for (const Command& command : input.commands) {
      targets.insert(command.target);
      EXPECT_NEAR(std::hypot(command.vector.x, command.vector.y), 6, 2.001);
    }
  }
  EXPECT_THAT(targets, testing::ElementsAre(4, 9));
}

TEST(RandomRule, EveryKindMakesCommandsThatApply) {
  for (const std::string_view kind : labels_of<CommandKind>) {
    if (kind == "switch_preset") continue;
    const Scenario scenario = with_rule(fmt::format("do = '{}'", kind), "machines");
    const Command command = input_of(scenario, 0).commands.at(0);
    EXPECT_EQ(label(command.kind), kind);
    EXPECT_FALSE(find_flaw(command)) << kind;
    if (kind != "unfreeze") {
      EXPECT_EQ(play(scenario, 5).ignored, 0) << kind;
    }
  }
}

TEST(RandomRule, UnfreezesWhatItFrozeUnlessTheSceneIsGone) {
  const Scenario scenario = with_rule(
      "do = 'freeze'\nevery = 50\nuntil = 51\nduration = 20\n"
      "[[input]]\ntick = 60\ndo = 'switch_preset'\npreset = 'bridge'");
  const Command unfreeze = input_of(scenario, 20).commands.at(0);
  EXPECT_EQ(unfreeze.kind, CommandKind::Unfreeze);
  EXPECT_EQ(unfreeze.target, input_of(scenario, 0).commands.at(0).target);
  EXPECT_EQ(input_of(scenario, 50).commands.size(), 1U);
  EXPECT_TRUE(input_of(scenario, 70).commands.empty());
}

TEST(RandomRule, FollowsTheInputsAndTheirScene) {
  const Scenario scenario = with_rule(
      "do = 'torque'\nevery = 1\nbody = 'plank7'\n"
      "[[input]]\ntick = 9\ndo = 'switch_preset'\npreset = 'bridge'");
  EXPECT_TRUE(input_of(scenario, 8).commands.empty());
  EXPECT_EQ(input_of(scenario, 9).commands.at(1).target, 7U);
}

TEST(RandomRule, NeverFreezesAGearedBody) {
  const Scenario scenario = with_rule("do = 'freeze'\nevery = 1\nduration = 999", "machines");
  for (Tick tick = 0; tick < 200; ++tick)
    EXPECT_GT(input_of(scenario, tick).commands.at(0).target, 2U);
}

}  // namespace
}  // namespace rwd::test

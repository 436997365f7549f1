#include "scenario/presets.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "simulate/scenario/scenarios.h"

namespace rwd::test {
namespace {

TEST(Presets, MoveByThemselvesAndStayInTheirRooms) {
  ASSERT_EQ(preset_names().size(), 6U);
  for (const std::string_view name : preset_names()) {
    const Scenario scenario = must(load_scenario(std::string(name)));
    float farthest = 0;
    for (const Pose& pose : play(scenario, 600).poses) {
      const SceneBody& body = scenario.scene.bodies[pose.id];
      EXPECT_FALSE(body.name.empty());
      EXPECT_TRUE(std::abs(pose.position.x) < 24 && pose.position.y >= 0 && pose.position.y < 30)
          << name << ' ' << body.name;
      farthest = std::max(farthest, std::abs(pose.position.y - body.def.position.y));
    }
    EXPECT_GT(farthest, 0.5) << name;
  }
}

TEST(Presets, ThePyramidHas36BoxesAndStands) {
  const std::vector<Pose> poses = play(must(load_scenario("Pyramid_Stack")), 300).poses;
  ASSERT_EQ(poses.size(), 37U);
  EXPECT_NEAR(poses.back().position.y, 7.5, 0.2);
}

TEST(Presets, EveryDominoFalls) {
  const std::vector<Pose> poses = play(must(load_scenario("domino_row")), 600).poses;
  for (std::size_t id = 1; id <= 24; ++id) EXPECT_GT(std::abs(poses[id].angle), 1) << id;
}

TEST(Presets, MachinesHasEveryKindOfJoint) {
  std::set<JointKind> kinds;
  const Scene scene = must(load_preset("machines"));
  for (const SceneJoint& joint : scene.joints) kinds.insert(joint.def.type);
  EXPECT_EQ(kinds.size(), std::size(labels_of<JointKind>));
}

TEST(Scenarios, RewindLabIsBusyToTheEndAndIgnoresNothing) {
  const Scenario lab = must(load_scenario(source_path("scenarios/rewind-lab.toml")));
  std::map<CommandKind, int> counts;
  for (Tick tick = 0; tick < lab.ticks; ++tick) {
    for (const Command& command : input_of(lab, tick).commands) ++counts[command.kind];
  }
  using enum CommandKind;
  EXPECT_EQ(counts,
            (std::map<CommandKind, int>{{Fling, 20}, {SpawnBall, 12}, {Freeze, 5}, {Unfreeze, 5}}));
  const Played played = play(lab, lab.ticks);
  EXPECT_EQ(played.ignored, 0);
  EXPECT_GT(std::ranges::count(played.poses, true, &Pose::awake), 24);
}

TEST(Scenarios, CratesKeepsItsCrateInTheRoom) {
  const Played played = play(must(load_scenario(source_path("scenarios/crates.toml"))), 600);
  EXPECT_GT(played.poses[1].position.y, 0);
  EXPECT_EQ(played.ignored, 0);
}

}  // namespace
}  // namespace rwd::test

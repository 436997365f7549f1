#include "box2d2/state/validate.h"

#include <cmath>
#include <functional>

#include "support/chaos.h"
#include "support/support.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

JointRow& gear_of(State& state) {
  return *std::ranges::find(state.joints, JointKind::Gear, &JointRow::type);
}

TEST(Validate, HoldsPolygonsToTheLimitOfTheirBuild) {
  Chaos chaos(1);
  chaos.populate();
  EXPECT_THAT(outcome(validate(chaos.capture(), 3)), HasSubstr("wrong vertices"));
}

TEST(Validate, RefusesEachKindOfInconsistency) {
  Chaos chaos(1);
  chaos.populate();
  chaos.step(0);
  const State good = chaos.capture();
  ASSERT_EQ(outcome(validate(good)), "ok");
  const std::vector<std::pair<std::string, std::function<void(State&)>>> cases{
      {"not finite", [](State& s) { s.bodies[1].sleep_time = NAN; }},
      {"out of range", [](State& s) { s.settings.velocity_iterations = 1 << 30; }},
      {"out of order", [](State& s) { std::swap(s.bodies[1], s.bodies[2]); }},
      {"out of order", [](State& s) { s.world.next_ids.joint = 1; }},
      {"too large an id", [](State& s) { s.world.next_ids.body = UINT32_MAX; }},
      {"frozen but not static", [](State& s) { s.parked.push_back({.id = gear_of(s).body_a}); }},
      {"has no body", [](State& s) { s.fixtures[0].body = 9999; }},
      {"wrong vertices", [](State& s) { s.vertices.clear(); }},
      {"stray vertices", [](State& s) { s.vertices.emplace_back(); }},
      {"lacks a body", [](State& s) { s.joints[0].body_b = 9999; }},
      {"to itself", [](State& s) { s.joints[0].body_b = s.joints[0].body_a; }},
      {"is a gear", [](State& s) { gear_of(s).gear.joint1 = gear_of(s).id; }},
      {"is a gear", [](State& s) { s.bodies[gear_of(s).body_a].type = BodyType::Static; }},
      {"lacks its proxy", [](State& s) { s.proxies.pop_back(); }},
      {"has no fixture", [](State& s) { s.proxies.emplace_back(); }},
      {"no leaf of its own", [](State& s) { s.proxies[1].node = s.proxies[0].node; }},
      {"do not form a tree",
       [](State& s) { s.nodes[s.world.tree_root].child1 = s.world.tree_root; }},
      {"do not form a tree", [](State& s) { s.nodes[s.world.tree_root].height++; }},
      {"free list",
       [](State& s) { s.nodes[s.world.first_free_node].parent = s.world.first_free_node; }},
      {"move buffer", [](State& s) { s.moves.push_back({s.world.tree_root}); }},
      {"does not fit", [](State& s) { s.contacts[0].node_b = -7; }},
      {"does not fit", [](State& s) { s.contacts[0].point_count = 3; }},
      {"no dynamic body",
       [](State& s) {
         s.joints.clear();
         for (BodyRow& body : s.bodies) body.type = BodyType::Kinematic;
       }},
      {"repeated", [](State& s) { s.contacts.push_back(s.contacts[0]); }},
  };
  for (const auto& [message, spoil] : cases) {
    State state = good;
    spoil(state);
    EXPECT_THAT(outcome(validate(state)), HasSubstr(message));
  }
}

}  // namespace
}  // namespace rwd::test

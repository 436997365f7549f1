#include <functional>
#include <set>

#include "box2d2/live/capture.h"
#include "box2d2/state/validate.h"
#include "file/codec.h"
#include "schema/recording.h"

#include "support/chaos.h"
#include "support/support.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

void churn(Chaos& chaos, int from, int to) {
  for (int tick = from; tick < to; ++tick) {
    chaos.step(tick);
    chaos.edit(tick);
  }
}

State through_bytes(const State& state) {
  Buffer bytes;
  must(encode(Keyframe{0, state}, bytes));
  Keyframe decoded;
  must(decode(bytes, decoded));
  must(validate(decoded.state));
  return decoded.state;
}

/// The first of 100 ticks at which `copy` shows a game anything else than `original` does.
std::optional<int> first_visible_difference(Chaos& original, std::initializer_list<Chaos*> copies,
                                            int from) {
  for (int tick = from; tick < from + 100; ++tick) {
    const std::vector<std::uint32_t> expected = original.step(tick);
    original.edit(tick);
    for (Chaos* copy : copies) {
      if (copy->step(tick) != expected) return tick;
      copy->edit(tick);
    }
  }
  return std::nullopt;
}

class RestoreProperty : public testing::TestWithParam<int> {};

TEST_P(RestoreProperty, FollowsTheOriginalUnderRandomCreationDestructionAndEdits) {
  Chaos original(GetParam());
  Chaos in_place(GetParam());
  original.populate();
  in_place.populate();
  churn(original, 0, 30);
  churn(in_place, 0, 30);
  for (int tick = 30; tick < 430; tick += 100) {
    SCOPED_TRACE(tick);
    const State state = original.capture();
    ASSERT_GT(state.contacts.size(), 10U);
    Chaos empty(GetParam());
    empty.restore(through_bytes(state));
    // Other ticks' edits give it a future with the same ids on other things.
    churn(in_place, 1000 + tick, 1040 + tick);
    const std::size_t heard = in_place.words_heard();
    in_place.restore(state);
    EXPECT_EQ(in_place.words_heard(), heard) << "a listener fired";

    ASSERT_EQ(comparison(state, empty.capture()), "equal");
    ASSERT_EQ(comparison(state, in_place.capture()), "equal");
    ASSERT_EQ(first_visible_difference(original, {&empty, &in_place}, tick), std::nullopt);
    ASSERT_EQ(comparison(original.capture(), empty.capture()), "equal");
    ASSERT_EQ(comparison(original.capture(), in_place.capture()), "equal");
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RestoreProperty, testing::Range(1, 25));

TEST(Restore, ThePropertyCoversEveryKindAndHalfFinishedSteps) {
  std::set<JointKind> joints;
  std::set<ShapeKind> shapes;
  bool mid_step = false;
  for (int seed = 1; seed < 25; ++seed) {
    Chaos chaos(seed);
    chaos.populate();
    churn(chaos, 0, 130);
    const State state = chaos.capture();
    for (const JointRow& joint : state.joints) joints.insert(joint.type);
    for (const FixtureRow& fixture : state.fixtures) shapes.insert(fixture.shape);
    mid_step = mid_step || !state.world.step_complete;
  }
  EXPECT_EQ(joints.size(), 10U);
  EXPECT_EQ(shapes.size(), 4U);
  EXPECT_TRUE(mid_step);
}

TEST(Restore, ThePropertyNoticesAMissingPart) {
  const std::vector<std::function<void(State&)>> omissions{
      [](State& state) { state.world.inverse_dt = 0; },
      [](State& state) { std::ranges::reverse(state.contacts); },
      [](State& state) {
        for (ContactRow& contact : state.contacts) contact.point1.normal_impulse = 0;
      },
      [](State& state) {
        for (JointRow& joint : state.joints) joint.impulse = {};
      }};
  for (const auto& omit : omissions) {
    Chaos original(1);
    original.populate();
    churn(original, 0, 60);
    State state = original.capture();
    omit(state);
    Chaos copy(1);
    copy.restore(state);
    EXPECT_NE(first_visible_difference(original, {&copy}, 60), std::nullopt);
  }
}

TEST(Restore, KeepsTheAddressesOfWhatSurvives) {
  Chaos chaos(2);
  chaos.populate();
  churn(chaos, 0, 40);
  const State state = chaos.capture();
  const ObjectIds before = chaos.ids;
  churn(chaos, 40, 80);
  const ObjectIds later = chaos.ids;
  chaos.restore(state);
  std::size_t survivors = 0;
  for (const auto& [id, body] : before.bodies.entries()) {
    if (later.bodies.find(id) == nullptr) continue;
    ++survivors;
    EXPECT_EQ(chaos.ids.bodies.find(id), body);
  }
  EXPECT_GT(survivors, 10U);
  EXPECT_LT(survivors, before.bodies.size());
}

TEST(Capture, RefusesAGearThatBox2DWouldSolveFromStaleMemory) {
  for (const bool destroy_child : {true, false}) {
    Chaos chaos(1);
    chaos.populate();
    auto& gear = static_cast<b2GearJoint&>(*chaos.world.GetJointList());
    if (b2Joint* child = gear.GetJoint1(); destroy_child) {
      chaos.world.DestroyJoint(child);
      chaos.ids.joints.remove_if([&](const auto& entry) { return entry.object == child; });
    } else {
      gear.GetBodyA()->SetType(b2_staticBody);
    }
    State state;
    EXPECT_THAT(outcome(capture_state(chaos.world, chaos.ids, state)),
                HasSubstr("Destroy a gear before"));
  }
}

}  // namespace
}  // namespace rwd::test

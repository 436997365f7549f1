// These hold for whatever settings and size of pointer Box2D has.

#include "box2d2/identity/serial.h"

#include "support/ledger_game.h"
#include "support/user_data.h"

namespace rwd::test {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

class IdentityProperty : public testing::TestWithParam<int> {};

TEST_P(IdentityProperty, SaveSlotsDoWhatTheGamesOwnRecordSays) {
  Ledger ledger(GetParam());
  std::vector<std::pair<Snapshot, Ledger::Record>> slots(4, {capture(ledger.world), ledger.record});
  for (int turn = 0; turn < 150 && !HasFailure(); ++turn) {
    SCOPED_TRACE(turn);
    ledger.churn();
    ledger.world.Step(1.0F / 60, 8, 3);
    auto& [snapshot, record] = slots[ledger.random.below(slots.size())];
    if (const std::uint64_t choice = ledger.random.below(4); choice == 0) {
      snapshot = capture(ledger.world);
      record = ledger.record;
    } else if (choice == 1) {
      ledger.expect_restored(record, must(restore(ledger.world, snapshot)));
      EXPECT_EQ(outcome(compare(capture(ledger.world), snapshot)), "ok");
    }
  }
}

TEST_P(IdentityProperty, SoDoesARingBesideThemAndARecorder) {
  const Scratch scratch;
  LedgerGame game(GetParam());
  game.recorder.emplace(game.ring, scratch.path("run.rwd"));
  for (int turn = 0; turn < 120 && !HasFailure(); ++turn) {
    SCOPED_TRACE(turn);
    game.do_something();
  }
  EXPECT_EQ(outcome(game.recorder->close()), "ok");
}

INSTANTIATE_TEST_SUITE_P(Seeds, IdentityProperty, testing::Range(0, 8));

std::size_t count_changes(const Changes& changes) {
  const auto count = [](const auto& kind) { return kind.destroyed.size() + kind.revived.size(); };
  return count(changes.bodies) + count(changes.fixtures) + count(changes.joints);
}

/// Weights on hinges, all with the same user data.
class Mobile : public testing::Test {
 protected:
  b2Body* add_weight() {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    b2Body* weight = world.CreateBody(&def);
    add_fixture(*weight);
    return weight;
  }

  static b2Fixture* add_fixture(b2Body& weight) {
    b2CircleShape circle;
    circle.m_radius = b2_lengthUnitsPerMeter;
    return weight.CreateFixture(&circle, 1);
  }

  b2Joint* hang(b2Body* weight, float reach = 1) {
    b2RevoluteJointDef def;
    def.Initialize(pivot, weight, {reach, 0});
    return world.CreateJoint(&def);
  }

  /// Box2D writes its file into the working folder.
  void dump() {
    const Scratch scratch;
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(scratch.path());
    world.Dump();
    std::filesystem::current_path(before);
    world.Step(1.0F / 60, 8, 3);
  }

  b2World world{{0, -10}};
  b2Body* pivot = add_weight();
};

TEST_F(Mobile, ATwinAtTheSameAddressIsAnotherObject) {
  b2Body* const first = add_weight();
  b2Joint* const hinge = hang(first);
  const Snapshot saved = capture(world);
  world.DestroyBody(first);
  ASSERT_EQ(add_weight(), first);
  ASSERT_EQ(hang(first), hinge);
  ASSERT_TRUE(capture(world));
  EXPECT_EQ(count_changes(must(restore(world, saved))), 6U);

  world.DestroyJoint(world.GetJointList());
  hang(world.GetBodyList());
  EXPECT_THAT(must(restore(world, saved)).joints.revived, SizeIs(1));

  b2Body& weight = *world.GetBodyList();
  weight.DestroyFixture(weight.GetFixtureList());
  add_fixture(weight);
  EXPECT_THAT(must(restore(world, saved)).fixtures.revived, SizeIs(fixtures_carry_serials ? 1 : 0));
}

TEST_F(Mobile, JointsSurviveADump) {
  for (int joints = 1; joints <= 3; ++joints) {
    hang(add_weight());
    const Snapshot saved = capture(world);
    dump();
    EXPECT_EQ(count_changes(must(restore(world, saved))), 0U) << joints;
  }
}

TEST_F(Mobile, ADumpHidesNoJointThatCameOrWent) {
  b2Body* const weight = add_weight();
  hang(weight);
  hang(weight);
  const Snapshot saved = capture(world);
  const auto expect_joints = [&](std::size_t destroyed, std::size_t revived) {
    const Changes changes = must(restore(world, saved));
    EXPECT_THAT(changes.joints.destroyed, SizeIs(destroyed));
    EXPECT_THAT(changes.joints.revived, SizeIs(revived));
  };
  hang(weight);
  dump();
  hang(weight);
  expect_joints(2, 0);

  world.DestroyJoint(world.GetJointList());
  hang(weight, 2);
  dump();
  expect_joints(1, 1);

  world.DestroyJoint(world.GetJointList()->GetNext());
  hang(weight);
  dump();
  expect_joints(1, 1);

  dump();
  world.DestroyJoint(world.GetJointList());
  hang(weight);
  expect_joints(1, 1);

  world.DestroyJoint(world.GetJointList());
  hang(weight);
  dump();
  expect_joints(1, 1);
}

TEST_F(Mobile, ForgettingHoldsForEverySnapshot) {
  b2Body* const weight = add_weight();
  b2Joint* const hinge = hang(weight);
  Snapshot one = capture(world);
  const Snapshot other = one;
  one.forget(weight->GetFixtureList());
  one.forget(hinge);
  const Changes parts = must(restore(world, other));
  EXPECT_THAT(parts.bodies.revived, IsEmpty());
  EXPECT_EQ(count_changes(parts), 4U);
  one.forget(weight);
  EXPECT_EQ(count_changes(must(restore(world, other))), 6U);
}

TEST_F(Mobile, ForgettingWhatHasJustBeenDestroyedDoesNoHarm) {
  b2Body* const weight = add_weight();
  const b2Fixture* const fixture = weight->GetFixtureList();
  const b2Joint* const hinge = hang(weight);
  Snapshot saved = capture(world);
  world.DestroyBody(weight);
  saved.forget(weight);
  saved.forget(fixture);
  saved.forget(hinge);
  saved.forget(static_cast<b2Body*>(nullptr));
  for (int i = 0; i < 3; ++i) hang(add_weight());
  EXPECT_EQ(count_changes(must(restore(world, saved))), 12U);
}

TEST_F(Mobile, AGearKeepsItsAddressWhenOneOfItsJointsIsRevived) {
  b2GearJointDef def;
  def.joint1 = hang(def.bodyA = add_weight());
  def.joint2 = hang(def.bodyB = add_weight());
  auto* const gear = static_cast<b2GearJoint*>(world.CreateJoint(&def));
  const Snapshot saved = capture(world);
  world.DestroyJoint(def.joint1);
  world.DestroyJoint(def.joint2);
  const Changes changes = must(restore(world, saved));
  EXPECT_THAT(changes.joints.destroyed, IsEmpty());
  EXPECT_EQ(world.GetJointList(), gear);
  EXPECT_EQ(gear->GetJoint1(), changes.joints.revived.at(0).object);
  EXPECT_EQ(gear->GetJoint2(), changes.joints.revived.at(1).object);
}

TEST_F(Mobile, AChainThatHasBeenShortenedGetsItsVerticesBack) {
  struct Idle final : Game {
    void update(Tick /*tick*/) override {}
  } idle;
  const float m = b2_lengthUnitsPerMeter;
  const std::array<b2Vec2, 3> line{{{0, 0}, {m, 0}, {2 * m, 0}}};
  b2ChainShape chain;
  chain.CreateChain(line.data(), 3, {-m, 0}, {3 * m, 0});
  auto* const shape = static_cast<b2ChainShape*>(pivot->CreateFixture(&chain, 0)->GetShape());
  pivot->SetEnabled(false);
  Rollback ring(world, idle, {});
  must(ring.advance());
  const Snapshot before = capture(world);
  shape->Clear();
  shape->CreateChain(line.data(), 2, {-m, 0}, {2 * m, 0});
  must(ring.advance());
  EXPECT_EQ(must(ring.checksum(2)), capture(world).checksum());
  must(ring.rewind_to(0));
  EXPECT_EQ(outcome(compare(capture(world), before)), "ok");
}

TEST_F(Mobile, BytesTakeNoLiveObjectForOneOfTheirOwn) {
  hang(add_weight());
  const Buffer bytes = must(capture(world).to_bytes());
  for (int load = 0; load < 2; ++load) {
    const Snapshot loaded = Snapshot::from_bytes(bytes);
    EXPECT_EQ(count_changes(must(restore(world, loaded))), 10U);
    world.GetBodyList()->GetUserData() = numbered<b2BodyUserData>(9);
    EXPECT_EQ(count_changes(must(restore(world, loaded))), 0U);
  }
}

TEST_F(Mobile, AScratchWorldKeepsItsCopiesWhileTheyStandForTheSameEntities) {
  b2Body* const weight = add_weight();
  b2World scratch({0, 0});
  EXPECT_EQ(count_changes(must(restore(scratch, capture(world)))), 4U);
  world.Step(1.0F / 60, 8, 3);
  EXPECT_EQ(count_changes(must(restore(scratch, capture(world)))), 0U);
  weight->GetUserData() = numbered<b2BodyUserData>(9);
  EXPECT_THAT(must(restore(scratch, capture(world))).bodies.revived, SizeIs(1));
  EXPECT_EQ(text_of(scratch.GetBodyList()->GetUserData()), text_of(weight->GetUserData()));
}

}  // namespace
}  // namespace rwd::test

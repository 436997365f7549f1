// Box2D also calls a game while the world is not locked.

#include "support/yard.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

struct Deed {
  std::string name;
  std::function<void(b2Body&)> make;
  bool has_half_done_moment;
};

/// Does something to a ball that has a joint and touches the floor and another ball.
class InListener : public testing::TestWithParam<Deed>, public Game, public b2DestructionListener {
 protected:
  InListener() {
    yard.join(yard.balls[0], yard.add_ball({5, 0.5F}, 0));
    yard.balls[0]->CreateFixture(yard.balls[0]->GetFixtureList()->GetShape(), 1);
    while (ring.tick() < 20) must(ring.advance());
  }

  void do_deed(std::function<void()> in_listener) {
    heard_ = std::move(in_listener);
    yard.on_end = [this](b2Contact&) { hear(); };
    yard.world.SetDestructionListener(this);
    GetParam().make(*yard.balls[0]);
    yard.on_end = {};
    EXPECT_GT(calls_, 0);
  }

  Yard yard{2};
  Rollback ring{yard.world, *this, {}};

 public:
  void update(Tick /*tick*/) override { yard.step(); }
  void SayGoodbye(b2Joint* /*joint*/) override { hear(); }
  void SayGoodbye(b2Fixture* /*fixture*/) override { hear(); }

 private:
  void hear() {
    ++calls_;
    heard_();
  }

  std::function<void()> heard_;
  int calls_ = 0;
};

TEST_P(InListener, ACaptureIsRefusedOrSound) {
  std::vector<Snapshot> taken;
  do_deed([&] {
    taken.push_back(capture(yard.world));
    taken.push_back(ring.snapshot(ring.tick()));
  });
  int refused = 0;
  for (const Snapshot& snapshot : taken) {
    if (!snapshot) {
      ++refused;
      EXPECT_THAT(snapshot.error().message, HasSubstr("not from a listener"));
      continue;
    }
    b2World world({0, 0});
    must(restore(world, Snapshot::from_bytes(must(snapshot.to_bytes()))));
    for (int i = 0; i < 10; ++i) world.Step(1.0F / 60, 8, 3);
  }
  EXPECT_EQ(refused > 0, GetParam().has_half_done_moment);
  EXPECT_EQ(must(ring.checksum(20)), capture(yard.world).checksum());
}

/// DestroyBody leaves the world whole at each of its calls, so nothing shows that it is running.
class InHalfDoneEdit : public InListener {};

TEST_P(InHalfDoneEdit, GoingBackOrOnIsRefused) {
  const Snapshot saved = capture(yard.world);
  do_deed([&] {
    EXPECT_THAT(outcome(restore(yard.world, saved)), HasSubstr("usage: Box2D is in the middle"));
    EXPECT_THAT(outcome(ring.rewind_to(15)), HasSubstr("usage: Box2D is in the middle"));
    EXPECT_THAT(outcome(ring.advance()), HasSubstr("usage: Box2D is in the middle"));
  });
  EXPECT_EQ(outcome(ring.rewind_to(15)), "ok");
  EXPECT_EQ(outcome(restore(yard.world, saved)), "ok");
}

const std::vector<Deed> deeds{
    {"DestroyBody", [](b2Body& ball) { ball.GetWorld()->DestroyBody(&ball); }, false},
    {"DestroyFixture", [](b2Body& ball) { ball.DestroyFixture(ball.GetFixtureList()); }, true},
    {"SetEnabled", [](b2Body& ball) { ball.SetEnabled(false); }, true},
    {"SetType", [](b2Body& ball) { ball.SetType(b2_kinematicBody); }, true}};

const auto name_of_deed = [](const auto& test) { return test.param.name; };
INSTANTIATE_TEST_SUITE_P(Edits, InListener, testing::ValuesIn(deeds), name_of_deed);
INSTANTIATE_TEST_SUITE_P(Edits, InHalfDoneEdit, testing::ValuesIn(deeds.begin() + 1, deeds.end()),
                         name_of_deed);

/// Step asks the filter about new pairs before it locks the world.
class InFilter : public testing::Test, public b2ContactFilter {
 protected:
  InFilter() { yard.world.SetContactFilter(this); }

  /// The filter calls `asked` for the pairs of a new ball on the floor.
  void add_ball_and_step(std::function<void()> asked) {
    yard.add_ball({-9, 0.5F}, 0);
    asked_ = std::move(asked);
    yard.step();
    EXPECT_FALSE(asked_);
  }

  Yard yard{1};
  bool answer = true;

 public:
  bool ShouldCollide(b2Fixture* /*a*/, b2Fixture* /*b*/) override {
    if (asked_) std::exchange(asked_, nullptr)();
    return answer;
  }

 private:
  std::function<void()> asked_;
};

TEST_F(InFilter, ACallInTheFirstStepIsRefused) {
  add_ball_and_step([&] { EXPECT_FALSE(capture(yard.world)); });
}

TEST_F(InFilter, ACallIsRefusedIfRewindHasSeenTheWorldSinceItsLastStep) {
  yard.step(10);
  yard.add_ball({9, 0.5F}, 0);
  const Snapshot saved = capture(yard.world);
  add_ball_and_step([&] {
    EXPECT_FALSE(capture(yard.world));
    EXPECT_THAT(outcome(restore(yard.world, saved)),
                HasSubstr("usage: the world is inside a step"));
  });
}

TEST_F(InFilter, OtherwiseACaptureGoesOnAsTheWorldDoes) {
  yard.step(10);
  yard.add_ball({-8.5F, 0.5F}, 0);
  Snapshot taken;
  add_ball_and_step([&] { taken = capture(yard.world); });
  Yard twin(0);
  must(restore(twin.world, taken));
  twin.step();
  EXPECT_EQ(capture(twin.world).checksum(), capture(yard.world).checksum());
}

TEST_F(InFilter, NorIsASearchThatNoRealStepHasFollowed) {
  yard.balls[0]->SetTransform({0, 0.5F}, 0);
  for (const bool is_by_hand : {false, true}) {
    auto& manager = const_cast<b2ContactManager&>(yard.world.GetContactManager());
    is_by_hand ? manager.FindNewContacts() : yard.world.Step(0, 0, 0);
    yard.balls[0]->SetTransform({is_by_hand ? 9.0F : -9.0F, 0.5F}, 0);
    EXPECT_TRUE(capture(yard.world));
  }
}

/// To Box2D's members, each of these moments looks just like one at which it asks the filter.
TEST_F(InFilter, ATeleportBetweenStepsIsNeverTakenForIt) {
  answer = false;
  for (int i = 0; i < 40; ++i) {
    yard.balls[0]->SetLinearVelocity({30, 0});
    yard.world.Step(i % 4 == 3 ? 0 : 1.0F / 60, 8, 3);
    if (i % 8 < 4) must(restore(yard.world, capture(yard.world)));
    yard.balls[0]->SetTransform({i % 2 == 0 ? -9.0F : 9.0F, 0.5F}, 0);
    EXPECT_EQ(outcome(restore(yard.world, capture(yard.world))), "ok");
  }
}

TEST(InAnotherWorldsStep, ARestoreIsAllowed) {
  Yard yard(2);
  Yard scratch(2);
  const Snapshot saved = capture(scratch.world);
  yard.step(20);
  std::string result;
  yard.on_end = [&](b2Contact&) { result = outcome(restore(scratch.world, saved)); };
  yard.balls[0]->SetTransform({30, 30}, 0);
  yard.step();
  EXPECT_EQ(result, "ok");
}

}  // namespace
}  // namespace rwd::test

// Box2D calls a game's listeners from some edits too, outside of any step.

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

TEST_P(InListener, GoingBackOrOnIsRefused) {
  const Snapshot saved = capture(yard.world);
  do_deed([&] {
    EXPECT_THAT(outcome(restore(yard.world, saved)), HasSubstr("usage: Box2D is in the middle"));
    EXPECT_THAT(outcome(ring.rewind_to(15)), HasSubstr("usage: Box2D is in the middle"));
    EXPECT_THAT(outcome(ring.advance()), HasSubstr("usage: Box2D is in the middle"));
  });
  EXPECT_EQ(outcome(ring.rewind_to(15)), "ok");
  EXPECT_EQ(outcome(restore(yard.world, saved)), "ok");
}

INSTANTIATE_TEST_SUITE_P(
    Edits, InListener,
    testing::Values(Deed{"DestroyBody", [](b2Body& ball) { ball.GetWorld()->DestroyBody(&ball); },
                         false},
                    Deed{"DestroyFixture",
                         [](b2Body& ball) { ball.DestroyFixture(ball.GetFixtureList()); }, true},
                    Deed{"SetEnabled", [](b2Body& ball) { ball.SetEnabled(false); }, true},
                    Deed{"SetType", [](b2Body& ball) { ball.SetType(b2_kinematicBody); }, true}),
    [](const auto& test) { return test.param.name; });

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

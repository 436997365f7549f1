// With default options a recording replays, whatever the game's callbacks do.

#include "rwd/rwd.h"

#include "support/cli.h"
#include "support/large_level.h"
#include "support/ledger_game.h"
#include "support/yard.h"

namespace rwd::test {
namespace {

class CheckedTape : public Cli, public testing::WithParamInterface<int> {
 protected:
  /// Calls `before_step` 60 times. Returns how many ticks have needed a correction.
  int expect_exact(b2World& world, const std::function<void()>& before_step,
                   const RecorderOptions& options = {}) const {
    Recorder recorder(world, path, options);
    std::vector<Snapshot> expected;
    while (expected.size() < 60) {
      before_step();
      recorder.step(1.0F / 60, 8, 3);
      expected.push_back(capture(world));
    }
    must(recorder.close());
    Playback playback = must(Playback::open(path));
    for (const Snapshot& snapshot : expected) {
      must(playback.step());
      EXPECT_EQ(outcome(compare(playback.snapshot(), snapshot)), "ok") << playback.tick();
    }
    EXPECT_THAT(cli("oracle run.rwd --every 9"), Passes());
    const std::string count = ok("info run.rwd")["corrected"];
    return count == "<none>" ? 0 : std::stoi(count);
  }

  std::string path = scratch.path("run.rwd");
};

TEST_P(CheckedTape, CoversCallbacksThatEditAnything) {
  Ledger ledger(GetParam());
  EXPECT_GT(expect_exact(ledger.world, [&] { ledger.churn(); }), 0);
}

TEST_P(CheckedTape, CoversThemUnderARingWithSlotsAndEdits) {
  LedgerGame game(GetParam());
  game.recorder.emplace(game.ring, path);
  for (int turn = 0; turn < 120; ++turn) game.do_something();
  must(game.recorder->close());
  Playback playback = must(Playback::open(path));
  ASSERT_EQ(playback.last_tick(), game.ring.tick());
  for (Tick tick = 1; tick <= game.ring.tick(); ++tick) {
    must(playback.step());
    if (game.restarts.contains(tick)) continue;
    // With user data.
    ASSERT_TRUE(must(playback.snapshot().to_bytes()) ==
                must(game.ticks.at(tick).snapshot.to_bytes()))
        << tick;
  }
  EXPECT_THAT(cli("replay run.rwd"), Passes());
}

TEST_P(CheckedTape, CoversFarEditsInALargeLevel) {
  struct Meddler final : b2ContactListener {
    void PreSolve(b2Contact* /*contact*/, const b2Manifold* /*old*/) override {
      if (++calls % 40 == 0) level->edit_a_value(*random);
    }
    LargeLevel* level = nullptr;
    Random* random = nullptr;
    int calls = 0;
  } meddler;
  LargeLevel level(GetParam());
  Random random(GetParam(), 2);
  meddler.level = &level;
  meddler.random = &random;
  level.world.SetContactListener(&meddler);
  level.step = [](float) {};
  Tick tick = 0;  // The level sets up scenery after its step in none of these ticks.
  EXPECT_GT(expect_exact(level.world, [&] { level.update(tick += 11); },
                         {.fixed_scenery = level.keeps_promise}),
            0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, CheckedTape, testing::Range(0, 4));

TEST_F(CheckedTape, NeedsNoCorrectionForWhatItSees) {
  Yard yard;
  yard.on_pre_solve = [](b2Contact& contact) { contact.SetTangentSpeed(1); };
  EXPECT_EQ(expect_exact(yard.world, [&] { yard.balls[3]->ApplyTorque(1, true); }), 0);
}

TEST_F(CheckedTape, CoversAContactThatAnotherOnesCallDisablesInALargeWorld) {
  Yard yard(2);
  for (int i = 0; i < 300; ++i) yard.add_ball({static_cast<float>(i) * 3, 900}, 0);
  yard.on_pre_solve = [](b2Contact& contact) {
    for (b2ContactEdge* edge = contact.GetFixtureA()->GetBody()->GetContactList(); edge != nullptr;
         edge = edge->next)
      if (edge->contact != &contact) edge->contact->SetEnabled(false);
  };
  yard.balls[1]->SetTransform({3, 0.6F}, 0);
  EXPECT_GT(expect_exact(yard.world, [] {}), 0);
}

/// The crate wakes unseen, and makes calls that the second world does not make. So the player's
/// effects come after its contact with the wall has stopped touching.
TEST_F(CheckedTape, SurvivesEffectsThatFallOnTheWrongCalls) {
  Yard yard(0);
  yard.world.SetGravity({0, 0});
  const auto add_box = [&](b2BodyType type, b2Vec2 at) {
    b2BodyDef def;
    def.type = type;
    def.position = at + b2Vec2(0, 20);
    b2PolygonShape box;
    box.SetAsBox(0.5F, 0.5F);
    b2Body* body = yard.world.CreateBody(&def);
    body->CreateFixture(&box, 1);
    yard.step();
    return body;
  };
  b2Body* player = add_box(b2_dynamicBody, {0, 0});
  player->SetSleepingAllowed(false);
  add_box(b2_staticBody, {1.01F, 0});
  add_box(b2_staticBody, {-0.2F, -1.1F});
  b2Body* crate = add_box(b2_dynamicBody, {50, 0});
  for (const float y : {-1.01F, 1.01F}) add_box(b2_staticBody, {50, y});
  yard.step(60);
  b2Body* plate = add_box(b2_staticBody, {-50, 0});
  b2Body* weight = add_box(b2_dynamicBody, {-50, 1.1F});
  yard.on_pre_solve = [&](b2Contact& contact) {
    if (contact.GetFixtureA()->GetBody() == plate) crate->SetAwake(true);
  };
  yard.on_begin = [&](b2Contact& contact) {
    if (contact.GetFixtureA()->GetBody() == player) player->GetFixtureList()->Refilter();
  };
  weight->SetTransform({-50, 21.01F}, 0);
  player->SetTransform({-0.05F, 19.91F}, 0);
  EXPECT_GT(expect_exact(yard.world, [] {}), 0);
}

/// A sensor's contact has no point, so it must not turn solid between its update and its solve.
TEST_F(CheckedTape, LeavesASensorThatTurnsSolidToTheCorrection) {
  Yard yard(2);
  b2Fixture& ghost = *yard.balls[0]->GetFixtureList();
  ghost.SetSensor(true);
  yard.on_begin = [&](b2Contact& contact) {
    if (contact.GetFixtureB() != &ghost) return;
    ghost.SetSensor(false);
    contact.SetEnabled(false);
  };
  EXPECT_EQ(expect_exact(yard.world, [] {}), 1);
}

TEST_F(CheckedTape, CoversAListenerThatHandsOverToAnother) {
  Yard yard;
  struct Heir final : b2ContactListener {
    void PostSolve(b2Contact* contact, const b2ContactImpulse* /*impulse*/) override {
      contact->SetTangentSpeed(1);
    }
  } heir;
  yard.on_begin = [&](b2Contact&) { yard.world.SetContactListener(&heir); };
  EXPECT_EQ(expect_exact(yard.world, [] {}), 1);
}

/// Box2D asks about new pairs before it locks the world.
TEST_F(CheckedTape, CoversAFilterThatCreatesABody) {
  struct Breeder final : b2ContactFilter {
    bool ShouldCollide(b2Fixture* a, b2Fixture* /*b*/) override {
      b2World& world = *a->GetBody()->GetWorld();
      const b2BodyDef def;
      if (!world.IsLocked()) world.CreateBody(&def);
      return true;
    }
  } breeder;
  for (const Tape tape : {Tape::Checked, Tape::Near, Tape::Full}) {
    Yard yard(2);
    yard.world.SetContactFilter(&breeder);
    EXPECT_EQ(expect_exact(yard.world, [] {}, {.tape = tape}), 1);
  }
}

}  // namespace
}  // namespace rwd::test

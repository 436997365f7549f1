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
    return std::atoi(ok("info run.rwd")["corrected"].c_str());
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

#include "support/support.h"
#include "time_lab/pool.h"
#include "time_lab/regions.h"

namespace rwd::test {
namespace {

using SpriteState = time_lab::Pool::State;
using SpriteHandle = time_lab::Pool::Handle;

/// The innermost binding, and the streamer.
struct DecoratedProgram : Binding, time_lab::Streamer {
  Result<> check(Showing /*why*/, const View& /*view*/) override { return call("check"); }
  Result<> show(Showing /*why*/, const View& /*view*/) override { return call("show"); }
  void joined(const Commit& /*commit*/, const View& /*view*/) override {
    calls.emplace_back("joined");
  }
  void left(const Commit& /*commit*/) override { calls.emplace_back("left"); }
  void heard(const Event& /*event*/) override { calls.emplace_back("heard"); }

  Result<> load(int region) override {
    if (failing == "load") return Error{Reason::Io, "load failed"};
    streamed.push_back(fmt::format("+{}", region));
    return {};
  }
  void unload(int region) override { streamed.push_back(fmt::format("-{}", region)); }

  Result<> call(const std::string& name) {
    calls.push_back(name);
    if (failing == name) return Error{Reason::Io, name + " failed"};
    return {};
  }

  Words calls;
  Words streamed;
  std::string failing;
};

/// History has 4 entries, and tick T needs region T / 10.
class Decorators : public testing::Test {
 protected:
  Decorators() { must(timeline.start()); }

  void advance(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      must(timeline.advance());
      must(regions.flush(timeline));
    }
  }

  void apply(const Command& command, const std::string& preset = "") {
    must(timeline.post({.epoch = timeline.status().epoch, .command = command, .preset = preset}));
    advance(1);
  }

  SpriteHandle spawn() {
    apply({.kind = CommandKind::SpawnBall, .vector = {0, 10}, .scalar = 0.1F});
    return pool.handle_of(must(timeline.present()).bodies().back().id);
  }
  void despawn() { apply({.kind = CommandKind::ClearSpawned}); }

  void look_back(Tick depth) {
    must(timeline.begin());
    must(timeline.preview(depth));
  }

  /// What has been streamed since the last time of asking, after a flush.
  Words streamed() {
    must(regions.flush(timeline));
    return std::exchange(program.streamed, {});
  }

  DecoratedProgram program;
  time_lab::Pool pool{&program};
  time_lab::Regions regions{&pool, &program, [](const View& view) {
                              return std::vector{static_cast<int>(view.tick() / 10)};
                            }};
  Timeline timeline = must(Timeline::open("domino_row", {.capacity = 4, .binding = &regions}));
};

TEST_F(Decorators, PassEveryCallOnToTheProgram) {
  spawn();
  look_back(1);
  must(timeline.confirm());
  EXPECT_THAT(program.calls, testing::IsSupersetOf({"check", "show", "joined", "left", "heard"}));
}

TEST_F(Decorators, PassTheProgramsFailuresBackAndRecoverWithIt) {
  const SpriteHandle ball = spawn();
  must(timeline.begin());
  program.failing = "check";
  EXPECT_THAT(outcome(timeline.preview(1)), testing::HasSubstr("check failed"));
  EXPECT_EQ(pool.state_of(ball), SpriteState::Shown);
  program.failing = "show";
  EXPECT_THAT(outcome(timeline.preview(1)), testing::HasSubstr("show failed"));
  program.failing.clear();
  must(timeline.correct());
  EXPECT_EQ(pool.state_of(ball), SpriteState::Shown);
}

TEST_F(Decorators, LetGoOfEverythingAtAStopDuringAPreview) {
  const SpriteHandle ball = spawn();
  look_back(1);
  must(timeline.stop());
  EXPECT_EQ(pool.state_of(ball), SpriteState::Free);
  EXPECT_EQ(pool.count(SpriteState::Shown) + pool.count(SpriteState::Quarantined), 0);
  EXPECT_EQ(streamed(), (Words{"+0", "-0"}));
}

TEST_F(Decorators, PoolQuarantinesASpriteUntilItsLastEntryLeaves) {
  const SpriteHandle ball = spawn();
  despawn();
  EXPECT_EQ(pool.sprite(ball), nullptr);
  EXPECT_NE(spawn().index, ball.index);
  advance(1);
  EXPECT_EQ(pool.state_of(ball), SpriteState::Quarantined);
  advance(1);
  EXPECT_EQ(pool.state_of(ball), SpriteState::Free);
}

TEST_F(Decorators, PoolRentsASpriteAgainAfreshAndIgnoresItsOldHandle) {
  const SpriteHandle old = spawn();
  pool.sprite(old)->angle = 2;
  despawn();
  advance(3);
  const SpriteHandle ball = spawn();
  ASSERT_EQ(ball.index, old.index);
  EXPECT_EQ(pool.sprite(old), nullptr);
  EXPECT_FALSE(pool.lose(old));
  EXPECT_FALSE(pool.lose({}));
  ASSERT_NE(pool.sprite(ball), nullptr);
  EXPECT_EQ(pool.sprite(ball)->angle, 0);
}

TEST_F(Decorators, PoolShowsTheSameSpriteInAPreview) {
  const SpriteHandle ball = spawn();
  pool.sprite(ball)->angle = 2;
  despawn();
  look_back(1);
  ASSERT_NE(pool.sprite(ball), nullptr);
  EXPECT_EQ(pool.sprite(ball)->angle, 2);
  must(timeline.cancel());
  EXPECT_EQ(pool.state_of(ball), SpriteState::Quarantined);
}

TEST_F(Decorators, PoolKeepsWhatAConfirmRevivesAndReleasesWhatItDiscards) {
  const SpriteHandle revived = spawn();
  despawn();
  const SpriteHandle discarded = spawn();
  look_back(2);
  EXPECT_EQ(pool.state_of(discarded), SpriteState::Quarantined);
  must(timeline.confirm());
  EXPECT_EQ(pool.state_of(revived), SpriteState::Shown);
  EXPECT_EQ(pool.state_of(discarded), SpriteState::Free);
}

TEST_F(Decorators, PoolRefusesToConfirmOnlyTheTicksThatNeedALostSprite) {
  const SpriteHandle ball = spawn();
  despawn();
  EXPECT_TRUE(pool.lose(ball));
  look_back(1);
  EXPECT_EQ(pool.sprite(ball), nullptr);

  const TimelineStatus before = timeline.status();
  program.calls.clear();
  EXPECT_THAT(outcome(timeline.confirm()), testing::ContainsRegex("^refused: .* is lost"));
  EXPECT_EQ(timeline.status(), before);
  EXPECT_EQ(program.calls, Words{});

  must(timeline.preview(2));
  EXPECT_EQ(outcome(timeline.confirm()), "ok");
  EXPECT_EQ(pool.count(SpriteState::Lost), 0);
}

TEST_F(Decorators, PoolDoesNotReplaceTheLostSpriteOfALivingBody) {
  const SpriteHandle ball = spawn();
  pool.lose(ball);
  advance(5);
  look_back(1);
  EXPECT_THAT(outcome(timeline.confirm()), testing::HasSubstr("is lost"));
  EXPECT_EQ(outcome(timeline.cancel()), "ok");
  EXPECT_EQ(pool.state_of(ball), SpriteState::Lost);
}

TEST_F(Decorators, PoolTellsANewScenesBodiesFromOldOnesWithTheSameIds) {
  advance(2);
  look_back(1);
  must(timeline.confirm());
  const SpriteHandle old = pool.handle_of(1);
  pool.lose(old);
  apply({.kind = CommandKind::SwitchPreset}, "bridge");
  EXPECT_EQ(pool.state_of(old), SpriteState::Free);
  EXPECT_EQ(pool.state_of(pool.handle_of(1)), SpriteState::Shown);
  EXPECT_EQ(pool.count(SpriteState::Shown), must(timeline.present()).bodies().size());
}

TEST_F(Decorators, RegionsStayLoadedUntilTheirLastEntryLeaves) {
  regions.request(0);
  advance(10);
  regions.withdraw(0);
  advance(2);
  EXPECT_EQ(streamed(), (Words{"+0", "+1"}));
  advance(1);
  EXPECT_EQ(streamed(), Words{"-0"});
}

TEST_F(Decorators, RegionsWaitOutAPreviewAndThenStreamOnlyTheNetChange) {
  regions.request(5);
  advance(10);
  EXPECT_EQ(streamed(), (Words{"+0", "+5", "+1"}));
  look_back(2);
  regions.withdraw(5);
  regions.request(6);
  regions.request(7);
  EXPECT_EQ(streamed(), Words{});
  regions.request(5);
  regions.withdraw(6);
  must(timeline.confirm());
  EXPECT_EQ(program.streamed, Words{}) << "nothing streams inside a call of the timeline";
  EXPECT_EQ(streamed(), (Words{"-1", "+7"}));
  EXPECT_EQ(streamed(), Words{});
}

TEST_F(Decorators, RegionsRefuseAPreviewThatWouldNeedALoad) {
  advance(9);
  program.failing = "load";
  for (int i = 0; i < 2; ++i) must(timeline.advance());
  EXPECT_EQ(outcome(regions.flush(timeline)), "io: load failed");
  program.failing.clear();

  look_back(2);
  EXPECT_THAT(outcome(timeline.preview(1)), testing::HasSubstr("region 1 is not loaded"));
  EXPECT_FALSE(timeline.status().binding_fault);
  EXPECT_EQ(streamed(), Words{"+0"});
  must(timeline.cancel());
  EXPECT_EQ(streamed(), Words{"+1"});
  look_back(1);
}

}  // namespace
}  // namespace rwd::test

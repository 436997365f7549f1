#include "file/recording.h"
#include "rwd/rwd.h"

#include "support/cli.h"
#include "support/large_level.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class LargeLevelRecording : public Cli, public testing::WithParamInterface<int> {
 protected:
  void expect_ticks(const std::vector<Snapshot>& expected) const {
    Playback playback = must(Playback::open(path));
    ASSERT_EQ(playback.last_tick() + 1, std::ssize(expected));
    for (Tick tick = 1; tick <= playback.last_tick(); ++tick) {
      must(playback.step());
      ASSERT_EQ(outcome(compare(playback.snapshot(), expected[tick])), "ok") << tick;
    }
    EXPECT_THAT(cli("replay run.rwd"), Passes());
  }

  std::string path = scratch.path("run.rwd");
};

TEST_P(LargeLevelRecording, EachStepEqualsAFullCapture) {
  LargeLevel level(GetParam());
  b2ContactListener idle;
  if (GetParam() >= 4) level.world.SetContactListener(&idle);
  Recorder recorder(level.world, path,
                    {.keyframe_interval = 10, .fixed_scenery = level.keeps_promise});
  std::vector<Snapshot> expected(1);
  level.step = [&](float time_step) {
    recorder.step(time_step, 8, 3);
    expected.push_back(capture(level.world));
  };
  for (Tick tick = 0; tick < 90; ++tick) level.update(tick);
  must(recorder.close());
  expect_ticks(expected);
}

TEST_P(LargeLevelRecording, EachTickOfARingEqualsAFullCapture) {
  LargeLevel level(GetParam());
  Rollback ring(level.world, level, {.fixed_scenery = level.keeps_promise});
  Recorder recorder(ring, path, {.keyframe_interval = 10});
  level.step = [&](float time_step) { recorder.step(time_step, 8, 3); };
  std::vector<Snapshot> expected(1);
  for (Tick tick = 0; tick < 70; ++tick) {
    level.mispredicts = tick % 5 == 0;
    must(ring.advance());
    if (std::exchange(level.mispredicts, false))
      must(ring.resimulate_from(std::max<Tick>(0, tick - tick % 8)));
    expected.push_back(capture(level.world));
  }
  must(recorder.close());
  expect_ticks(expected);
}

INSTANTIATE_TEST_SUITE_P(Seeds, LargeLevelRecording, testing::Range(0, 6));

class KeyframesOfALevel : public Cli {
 protected:
  Result<> record(Tick ticks, const std::function<void(Tick)>& edit = [](Tick) {}) {
    level.edits_a_tick = 0;
    Recorder recorder(level.world, path, {.keyframe_interval = 10, .fixed_scenery = true});
    level.step = [&](float time_step) { recorder.step(time_step, 8, 3); };
    for (Tick tick = 0; tick < ticks; ++tick) {
      edit(tick);
      level.update(tick);
    }
    return recorder.close();
  }

  LargeLevel level{1};
  std::string path = scratch.path("run.rwd");
};

TEST_F(KeyframesOfALevel, AreSmallAfterTheFirst) {
  must(record(45));
  const Index index = must(Recording::open(path)).index();
  const auto size = [&](std::size_t i) {
    return index.blocks[i].offset - index.keyframes[i].offset;
  };
  EXPECT_LT(size(4), size(0) / 5);
}

TEST_F(KeyframesOfALevel, OneBodyMayBeDisabledAsAnotherIsEnabled) {
  b2Body* old = level.world.GetBodyList()->GetNext()->GetNext()->GetNext()->GetNext();
  b2Body* young = level.world.GetBodyList();
  must(record(30, [&](Tick tick) {
    old->SetEnabled(tick < 10);
    young->SetEnabled(tick >= 10);
  }));
  EXPECT_THAT(cli("replay run.rwd"), Passes());
}

TEST_F(KeyframesOfALevel, ABrokenPromiseStopsTheRecording) {
  const Result<> result = record(90, [&](Tick tick) {
    if (tick == 20) level.last_tile->GetFixtureList()->SetFriction(1);
    const b2BodyDef newcomer;
    if (tick == 30) level.world.CreateBody(&newcomer);
  });
  EXPECT_THAT(outcome(result), HasSubstr("usage: by tick 49"));
  EXPECT_THAT(outcome(result), HasSubstr("fixtures[0].friction"));
}

TEST_F(KeyframesOfALevel, ClosingChecksThePromiseToo) {
  const Result<> result = record(30, [&](Tick tick) {
    if (tick == 20) level.last_tile->GetFixtureList()->SetFriction(1);
  });
  EXPECT_THAT(outcome(result), HasSubstr("usage: by tick 30"));
}

TEST_F(KeyframesOfALevel, ADamagedBaseCostsItsKeyframesButNoTick) {
  scratch.write("s.toml", "preset = 'ball_pit'\nticks = 300");
  const Ran whole = ok("record s.toml --keyframe-interval 10 -o run.rwd");
  const Index index = must(Recording::open(path)).index();
  int most_lost = 0;
  for (std::size_t i = 1; i < 12; ++i) {
    std::string bytes = read("run.rwd");
    bytes[index.keyframes[i].offset + 40] ^= 1;
    scratch.write("bad.rwd", bytes);
    const Ran saved = ok("recover bad.rwd -o saved.rwd");
    EXPECT_EQ(saved["chain"], whole["chain"]);
    most_lost = std::max(most_lost, std::stoi(saved["lost_keyframes"]));
  }
  EXPECT_GT(most_lost, 1) << "none was a base";
  EXPECT_THAT(cli("replay saved.rwd"), Passes());
}

}  // namespace
}  // namespace rwd::test

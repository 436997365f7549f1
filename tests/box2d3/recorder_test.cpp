#include <gmock/gmock.h>

#include "run/digest.h"

#include "box2d3/chaos.h"
#include "box2d3/run/follower.h"

namespace rwd::test {
namespace {

/// What a tick must show, from Box2D's own calls and a snapshot.
struct Expected {
  std::vector<std::pair<int, b2Transform>> transforms;
  std::uint64_t checksum;
  std::uint64_t digest;
};

Expected expected_of(const Chaos& game, const Snapshot& snapshot) {
  Expected expected{{}, snapshot.checksum(), snapshot.digest()};
  for (const b2BodyId body : game.bodies())
    expected.transforms.emplace_back(body.index1, b2Body_GetTransform(body));
  return expected;
}

/// `expected` is by tick. The first tick of the file is not compared.
void check_file(const std::string& path, const std::vector<Expected>& expected) {
  const Recording recording = must(Recording::open_checked(path));
  box2d3::Follower follower(recording);
  must(follower.seek(recording.first_tick()));
  while (follower.tick() < recording.last_tick()) {
    const StepResult stored = must(follower.ticks().step_from(*follower.tick())).result;
    must(follower.step());
    const Tick tick = *follower.tick();
    if (recording.keyframe_before(tick) == tick) must(follower.check_keyframe());
    ASSERT_EQ(stored.digest, expected.at(tick).digest) << tick;
    ASSERT_EQ(checksum_of(stored.state_hash, as_bytes(follower.now().notes.blob)),
              expected[tick].checksum)
        << tick;
    for (const auto& [id, transform] : expected[tick].transforms) {
      const box2d3::SeenBody* body = find_body(follower.now().seen, id);
      ASSERT_NE(body, nullptr);
      ASSERT_EQ(std::memcmp(&body->sim, &transform, sizeof transform), 0)
          << tick;  // NOLINT(*-memory-comparison)
    }
  }
  EXPECT_EQ(follower.tick(), std::ssize(expected) - 1);
}

TEST(Recorder3, StoresEachStepOfAWorld) {
  const std::string path = scratch_file("world.rwd");
  for (std::uint32_t seed = 0; seed < seed_count(4) && !HasFailure(); ++seed) {
    const World3 world;
    const bool fixed_scenery = seed % 2 == 1;
    Chaos game(world.id, seed, !fixed_scenery);
    Recorder recorder(world.id, path, {.fixed_scenery = fixed_scenery});
    std::vector<Expected> expected(1);
    game.step = [&] {
      recorder.step(1.0F / 60, 4);
      expected.push_back(expected_of(game, capture(world.id)));
    };
    for (Tick tick = 0; tick < 450; ++tick) game.update(tick);
    game.step();
    must(recorder.close());
    check_file(path, expected);
  }
}

TEST(Recorder3, StoresARingsTicksAsTheyFinallyStood) {
  const std::string path = scratch_file("ring.rwd");
  for (std::uint32_t seed = 0; seed < seed_count(6) && !HasFailure(); ++seed) {
    const bool fixed_scenery = seed % 2 == 1;
    const World3 plain_world;
    Chaos plain(plain_world.id, seed, !fixed_scenery);
    std::vector<Expected> expected(1);
    const World3 world;
    Chaos game(world.id, seed, !fixed_scenery);
    Rollback ring(world.id, game, {.fixed_scenery = fixed_scenery});
    Recorder recorder(ring, path, {.keyframe_interval = 20, .keep_ticks = seed % 3 == 2 ? 100 : 0});
    game.step = [&] { recorder.step(1.0F / 60, 4); };
    while (ring.tick() < 450) {
      game.seed = seed + 1000;
      for (int guessed = 0; guessed < 5; ++guessed) {
        plain.update(ring.tick());
        expected.push_back(expected_of(plain, plain.snapshot()));
        must(ring.advance());
      }
      game.seed = seed;
      must(ring.resimulate_from(ring.tick() - 5));
      if (ring.tick() == 200)
        must(ring.reset(Snapshot::from_bytes(must(plain.snapshot().to_bytes())), 200));
      must(ring.confirm(ring.tick()));
    }
    must(recorder.close());
    check_file(path, expected);
  }
}

#ifdef NDEBUG  // Box2D's own assertions would stop at the NaN.
TEST(Recorder3, NamesANanThatTheGameWrites) {
  const World3 world;
  const b2BodyId box = add_box(world.id, {0, 3});
  Recorder recorder(world.id, scratch_file("nan.rwd"));
  recorder.step(1.0F / 60, 4);
  b2Body_SetSleepThreshold(box, INFINITY);
  b2Body_ApplyTorque(box, NAN, true);
  recorder.step(1.0F / 60, 4);
  EXPECT_THAT(outcome(recorder.close()),
              testing::HasSubstr("edit at tick 1 cannot be recorded: body 1 torque is nan"));
}
#endif

TEST(Recorder3, NoticesAnUpdateThatStepsTheWorldItself) {
  const World3 world;
  add_box(world.id, {0, 3});
  Play game([&](Tick) { world.step(); });
  Rollback ring(world.id, game, {});
  Recorder recorder(ring, scratch_file("bypassed.rwd"));
  must(ring.advance());
  EXPECT_THAT(outcome(recorder.close()), testing::HasSubstr("has stepped the world itself"));
}

}  // namespace
}  // namespace rwd::test

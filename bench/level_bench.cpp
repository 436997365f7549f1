
#include "file/recording.h"
#include "rwd/rwd.h"

#include "harness.h"
#include "level.h"

namespace rwd::bench {
namespace {

bool has_tiles(const benchmark::State& state) { return state.range(0) != 0; }
bool is_fixed(const benchmark::State& state) { return state.range(1) != 0; }
bool has_bullets(const benchmark::State& state) { return state.range(2) != 0; }

Level::Options level_of(const benchmark::State& state) {
  return {has_tiles(state), has_bullets(state)};
}

struct LevelGame final : Game {
  explicit LevelGame(const benchmark::State& state, Tick window_ticks = 8)
      : level(level_of(state)),
        ring(level.world, *this, {.window_ticks = window_ticks, .fixed_scenery = is_fixed(state)}) {
  }

  void update(Tick tick) override { level.step(tick); }
  void advance_to(Tick tick) {
    while (ring.tick() < tick) must(ring.advance());
  }

  Level level;
  Rollback ring;
};

void each_level(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"tile_bodies", "fixed_scenery", "bullets"})
      ->ArgsProduct({{1, 0}, {0, 1}, {0, 1}});
}

void each_level_timed(benchmark::internal::Benchmark* benchmark) {
  benchmark->Apply(each_level)->Iterations(41)->UseManualTime()->Unit(benchmark::kMillisecond);
}

/// For the level with no bullets and no promise, and then with both. The others have none.
double target(const benchmark::State& state, std::array<double, 4> tiles_then_ground) {
  if (has_bullets(state) != is_fixed(state)) return 0;
  return tiles_then_ground.at((has_tiles(state) ? 0 : 2) + (is_fixed(state) ? 1 : 0));
}

void level_rollback_frame_in_steps(benchmark::State& state) {
  LevelGame game(state);
  Level bare(level_of(state));
  Tick tick = 0;
  for (; tick < 60; ++tick) bare.step(tick);
  game.advance_to(tick);
  compare(
      state,
      [&] {
        for (int i = 0; i < 8; ++i) bare.step(tick++);
      },
      [&] { must(game.ring.resimulate_from(tick - 8)); }, target(state, {15, 11, 24, 14}),
      {.scale = 8, .between = [&] { game.advance_to(tick); }});
}
BENCHMARK(level_rollback_frame_in_steps)->Apply(each_level_timed);

/// As GGPO makes a frame, against `resimulate_from`.
void level_frame_call_by_call_over_resimulating(benchmark::State& state) {
  LevelGame game(state);
  LevelGame by_calls(state);
  Tick tick = 60;
  const auto go_on = [&] {
    tick += 8;
    for (LevelGame* each : {&game, &by_calls}) each->advance_to(tick);
  };
  go_on();
  compare(
      state, [&] { must(game.ring.resimulate_from(tick - 8)); },
      [&] {
        must(by_calls.ring.rewind_to(tick - 8));
        while (by_calls.ring.tick() < tick) {
          must(by_calls.ring.advance());
          must(by_calls.ring.checksum(by_calls.ring.tick()));
        }
      },
      target(state, {1.3, 0, 1.3, 0}), {.between = go_on});
}
BENCHMARK(level_frame_call_by_call_over_resimulating)->Apply(each_level_timed);

void level_12_ticks_back_and_forward_in_steps(benchmark::State& state) {
  LevelGame game(state, 12);
  Level bare(level_of(state));
  Tick tick = 0;
  for (; tick < 60; ++tick) bare.step(tick);
  game.advance_to(tick);
  compare(
      state,
      [&] {
        for (int i = 0; i < 8; ++i) bare.step(tick++);
      },
      [&] {
        must(game.ring.rewind_to(tick - 12));
        must(game.ring.rewind_to(tick));
      },
      target(state, {8, 0, 0, 0}), {.scale = 8, .between = [&] { game.advance_to(tick); }});
}
BENCHMARK(level_12_ticks_back_and_forward_in_steps)->Apply(each_level_timed);

void level_recorder_over_bare(benchmark::State& state) {
  Level bare(level_of(state));
  Level recorded(level_of(state));
  Recorder recorder(recorded.world, scratch_path("level.rwd"), {.fixed_scenery = is_fixed(state)});
  // Each turn has one keyframe.
  compare(
      state,
      [&] {
        for (Tick tick = recorder.tick(); tick < recorder.tick() + 50; ++tick) bare.step(tick);
      },
      [&] {
        for (int i = 0; i < 50; ++i) {
          recorded.play(recorder.tick());
          recorder.step(1.0F / 60, 8, 3);
        }
      },
      target(state, {2.2, 0, 3.6, 0}));
  must(recorder.close());
}
BENCHMARK(level_recorder_over_bare)->Apply(each_level_timed);

void level_checksum_in_captures(benchmark::State& state) {
  LevelGame game(state);
  game.advance_to(60);
  must(game.ring.checksum(60));
  compare(
      state, [&] { benchmark::DoNotOptimize(capture(game.level.world)); },
      [&] { must(game.ring.checksum(game.ring.tick())); }, 0.5,
      {.between = [&] { must(game.ring.advance()); }});
}
BENCHMARK(level_checksum_in_captures)->Apply(each_level_timed);

void level_rollback_of_600_ticks(benchmark::State& state) {
  while (state.KeepRunning()) {
    LevelGame game(state, 600);
    const double before = heap_bytes();
    game.advance_to(1800);
    benchmark::DoNotOptimize(game.ring.snapshot(1200));
    must(game.ring.resimulate_from(1200));
    report(state, "megabytes", (heap_bytes() - before) / 1e6, 40);
  }
}
BENCHMARK(level_rollback_of_600_ticks)->Apply(each_level)->Iterations(1);

void level_largest_later_keyframe_over_first(benchmark::State& state) {
  Level level(level_of(state));
  Recorder recorder(level.world, scratch_path("level.rwd"), {.fixed_scenery = is_fixed(state)});
  while (recorder.tick() < 1801) {
    level.play(recorder.tick());
    recorder.step(1.0F / 60, 8, 3);
  }
  must(recorder.close());
  // A block follows each keyframe.
  const Index index = must(Recording::open(scratch_path("level.rwd"))).index();
  std::vector<double> sizes(index.keyframes.size());
  for (std::size_t i = 0; i < index.keyframes.size(); ++i)
    sizes[i] = static_cast<double>(index.blocks.at(i).offset - index.keyframes[i].offset);
  while (state.KeepRunning())
    report(state, "ratio", *std::max_element(sizes.begin() + 1, sizes.end()) / sizes[0], 0.15);
}
BENCHMARK(level_largest_later_keyframe_over_first)->Apply(each_level)->Iterations(1);

/// Boxes that touch nothing.
struct Crowd {
  explicit Crowd(int count) {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    b2PolygonShape box;
    box.SetAsBox(0.5F, 0.5F);
    for (int i = 0; i < count; ++i) {
      const auto [row, column] = std::div(i, 200);
      def.position = {2 * static_cast<float>(column), 2 * static_cast<float>(row)};
      def.userData.pointer = i + 1;
      bodies.push_back(world.CreateBody(&def));
      bodies.back()->CreateFixture(&box, 1);
    }
    world.Step(1.0F / 60, 8, 3);
  }

  void destroy_half() {
    b2Body* next = world.GetBodyList();
    while (next != nullptr) {
      b2Body* body = std::exchange(next, next->GetNext());
      if (body->GetUserData().pointer % 2 == 0) world.DestroyBody(body);
    }
  }

  b2World world{b2Vec2_zero};
  std::vector<b2Body*> bodies;
};

void reviving_a_body_at_20000_over_2000(benchmark::State& state) {
  const auto seconds_to_revive = [](int count) {
    Crowd crowd(count);
    const Snapshot whole = capture(crowd.world);
    crowd.destroy_half();
    return seconds_of([&] { must(restore(crowd.world, whole)); });
  };
  std::vector<double> ratios;
  while (state.KeepRunning())
    ratios.push_back(seconds_to_revive(20000) / seconds_to_revive(2000) / 10);
  report(state, "ratio", median(ratios), 2);
}
BENCHMARK(reviving_a_body_at_20000_over_2000)->Iterations(9);

void bytes_of_set_enabled_at_20000_over_2000(benchmark::State& state) {
  const auto bytes_of_ticks = [](int count) {
    Crowd crowd(count);
    Recorder recorder(crowd.world, scratch_path("crowd.rwd"), {.keyframe_interval = 0});
    for (int tick = 0; tick < 20; ++tick) {
      for (std::size_t i = 0; tick > 0 && i < 100; ++i)
        crowd.bodies[i * (count / 100)]->SetEnabled(tick % 2 == 0);
      recorder.step(1.0F / 60, 8, 3);
    }
    must(recorder.close());
    const Recording recording = must(Recording::open(scratch_path("crowd.rwd")));
    return static_cast<double>(recording.index_offset() - recording.index().blocks[0].offset);
  };
  while (state.KeepRunning())
    report(state, "ratio", bytes_of_ticks(20000) / bytes_of_ticks(2000), 2);
}
BENCHMARK(bytes_of_set_enabled_at_20000_over_2000)->Iterations(1);

}  // namespace
}  // namespace rwd::bench

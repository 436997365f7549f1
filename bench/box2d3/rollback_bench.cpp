#include "rwd/rollback.h"

#include "../ratio.h"
#include "scenes.h"

namespace rwd::bench {
namespace {

SceneKind kind_of(const benchmark::State& state) { return static_cast<SceneKind>(state.range(0)); }
bool is_fixed(const benchmark::State& state) { return state.range(1) != 0; }

struct SceneGame final : Game {
  explicit SceneGame(const benchmark::State& state, Tick window_ticks = 8)
      : scene(kind_of(state)),
        ring(scene.world, *this, {.window_ticks = window_ticks, .fixed_scenery = is_fixed(state)}) {
  }

  void update(Tick tick) override { scene.step(tick); }
  void resimulate_8_ticks() { must(ring.resimulate_from(ring.tick() - 8)); }
  void advance(Tick ticks) {
    for (Tick i = 0; i < ticks; ++i) must(ring.advance());
  }

  Scene scene;
  Rollback ring;
};

/// Scene 0 is the pyramid, 1 the level with a body for each tile, and 2 the one with a ground body.
void each_scene(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"scene", "fixed_scenery"})->Args({0, 0})->ArgsProduct({{1, 2}, {0, 1}});
}

void each_scene_timed(benchmark::internal::Benchmark* benchmark) {
  benchmark->Apply(each_scene)->Iterations(101)->UseManualTime()->Unit(benchmark::kMillisecond);
}

void rollback_frame_in_steps(benchmark::State& state) {
  SceneGame game(state);
  const Scene bare(kind_of(state));
  Tick tick = 0;
  compare(
      state,
      [&] {
        for (int i = 0; i < 8; ++i) bare.step(tick++);
      },
      [&] { game.resimulate_8_ticks(); }, kind_of(state) == SceneKind::Pyramid ? 9.5 : 0,
      {.scale = 8, .between = [&] { game.advance(8); }});
}
BENCHMARK(rollback_frame_in_steps)->Apply(each_scene_timed);

#ifdef RWD_HAS_LATER_BOX2D
/// Each is timed straight after it has made those ticks, so that its caches are as warm.
void rollback_frame_over_later_box2d(benchmark::State& state) {
  SceneGame game(state);
  const LaterGame later = later_game(kind_of(state));
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    later.advance_8_ticks();
    const double theirs = seconds_of(later.resimulate_8_ticks);
    game.advance(8);
    const double ours = seconds_of([&] { game.resimulate_8_ticks(); });
    state.SetIterationTime(ours);
    ratios.push_back(ours / theirs);
  }
  report(state, "ratio", median(ratios),
         kind_of(state) == SceneKind::Pyramid ? 0
         : is_fixed(state)                    ? 0.125
                                              : 0.5);
}
BENCHMARK(rollback_frame_over_later_box2d)->Apply(each_scene_timed);
#endif

void checksum_of_a_new_tick_in_steps(benchmark::State& state) {
  SceneGame game(state);
  const Scene bare(kind_of(state));
  must(game.ring.checksum(0));
  compare(
      state, [&] { bare.step(game.ring.tick()); },
      [&] { must(game.ring.checksum(game.ring.tick())); }, 0,
      {.between = [&] { game.advance(1); }});
}
BENCHMARK(checksum_of_a_new_tick_in_steps)->Apply(each_scene_timed);

/// Less the world itself.
void ring_of_600_ticks(benchmark::State& state) {
  while (state.KeepRunning()) {
    SceneGame game(state, 600);
    const double before = heap_bytes();
    game.advance(1800);
    must(game.ring.checksum(1800));
    must(game.ring.resimulate_from(1200));
    report(state, "megabytes", (heap_bytes() - before) / 1e6,
           kind_of(state) == SceneKind::Pyramid ? 0 : 20);
  }
}
BENCHMARK(ring_of_600_ticks)->Apply(each_scene)->Iterations(1);

}  // namespace
}  // namespace rwd::bench

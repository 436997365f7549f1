#include "box2d2/replay/player.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/validate.h"
#include "check/recordings/record.h"
#include "scenario/random.h"

#include "harness.h"

namespace rwd::bench {
namespace {

/// A pyramid that has run for two seconds, and a bare one beside it.
struct Settled {
  explicit Settled(std::int64_t boxes) : scenario(pyramid(boxes, 120)), bare(scenario) {
    for (Input input; tick < scenario.ticks; ++tick) {
      if (tick == scenario.ticks - 8) must(simulation.capture(earlier));
      input_at(scenario, tick, input);
      must(simulation.advance(input));
      bare.step(tick);
    }
    must(simulation.capture(now));
  }

  void step_bare(int count) {
    for (int i = 0; i < count; ++i) bare.step(tick++);
  }

  Scenario scenario;
  BareLoop bare;
  Simulation simulation = must(Simulation::start(scenario.scene));
  Tick tick = 0;
  Keyframe earlier;
  Keyframe now;
};

double state_target(std::int64_t boxes) { return boxes < 100 ? 0.15 : 0.10; }

void capture_in_steps(benchmark::State& state) {
  Settled run(state.range());
  compare(
      state, [&] { run.step_bare(10); },
      [&] {
        for (int i = 0; i < 10; ++i) must(run.simulation.capture(run.now));
      },
      state_target(state.range()));
}
BENCHMARK(capture_in_steps)->Apply(three_sizes_briefly);

/// Back and forth across 8 ticks.
void restore_in_steps(benchmark::State& state) {
  Settled run(state.range());
  compare(
      state, [&] { run.step_bare(10); },
      [&] {
        for (int i = 0; i < 10; ++i) run.simulation.restore(i % 2 == 0 ? run.earlier : run.now);
      },
      state_target(state.range()));
}
BENCHMARK(restore_in_steps)->Apply(three_sizes_briefly);

void keyframe_size(benchmark::State& state) {
  const Settled run(state.range());
  Buffer bytes;
  while (state.KeepRunning()) must(encode(run.now, bytes));
  report(state, "bytes_a_body",
         static_cast<double>(bytes.size()) / static_cast<double>(state.range()), 150);
}
BENCHMARK(keyframe_size)->Arg(1035)->Iterations(1);

void file_size_without_keyframes(benchmark::State& state) {
  const auto size_at = [&](Tick ticks) {
    must(record(pyramid(state.range(), ticks), scratch_path("run.rwd"), {.keyframe_interval = 0}));
    return static_cast<double>(must(Recording::open(scratch_path("run.rwd"))).bytes());
  };
  while (state.KeepRunning())
    report(state, "bytes_a_tick", (size_at(3600) - size_at(0)) / 3600, 12);
}
BENCHMARK(file_size_without_keyframes)->Apply(each_size)->Iterations(1);

void warm_seek(benchmark::State& state) {
  constexpr Tick ticks = 3600;
  const Scenario scenario = pyramid(state.range(), ticks);
  must(record(scenario, scratch_path("run.rwd")));
  const Recording recording = must(Recording::open(scratch_path("run.rwd")));
  Player player(recording, interactive_keyframe_bytes);
  must(player.start());
  must(player.play_to(ticks));
  Settled yardstick(state.range());
  Random random(1);
  std::vector<double> times;
  double bare = 0;
  while (state.KeepRunning()) {
    bare += seconds_of([&] { yardstick.step_bare(1); });
    times.push_back(
        seconds_of([&] { must(player.seek(static_cast<Tick>(random.below(ticks + 1)))); }));
  }
  report(state, "p95_steps", percentile_95(times) / (bare / static_cast<double>(times.size())),
         state.range() < 1000 ? 3 : 8);
}
BENCHMARK(warm_seek)->Apply(each_size)->Iterations(200);

/// What recording and replaying do in 50 ticks besides stepping, on a row of resting boxes.
class OwnWork {
 public:
  OwnWork(int boxes, bool sleeping) {
    Scene scene = pyramid(1, 0).scene;
    scene.settings.sleeping = sleeping;
    scene.bodies[0].fixtures[0].def.half_extents.x = 2 * static_cast<float>(boxes);
    scene.bodies.resize(boxes + 1, scene.bodies[1]);
    for (int i = 1; i <= boxes; ++i) scene.bodies[i].def.position.x = 1.5F * static_cast<float>(i);
    simulation_ = must(Simulation::start(scene));
    for (int tick = 0; tick < 45; ++tick) must(simulation_.advance({}));
  }

  void run() {
    must(simulation_.capture(keyframe_));
    bytes_.clear();
    must(encode(keyframe_, bytes_));
    must(decode(bytes_, keyframe_));
    must(validate(keyframe_.state));
    simulation_.restore(keyframe_);
    for (int tick = 0; tick < 50; ++tick) {
      must(check_finite(simulation_.world().poses(), tick));
      poses_.clear();
      complete_poses(keyframe_.state, poses_);
      benchmark::DoNotOptimize(digest_of(poses_));
    }
  }

 private:
  Simulation simulation_;
  Keyframe keyframe_;
  std::vector<Pose> poses_;
  Buffer bytes_;
};

void own_cost_a_body_at_10000_over_1000(benchmark::State& state) {
  OwnWork small(1000, state.range() != 0);
  OwnWork large(10000, state.range() != 0);
  compare(state, [&] { small.run(); }, [&] { large.run(); }, 2, {.scale = 0.1});
}
BENCHMARK(own_cost_a_body_at_10000_over_1000)
    ->ArgName("asleep")
    ->Arg(0)
    ->Arg(1)
    ->Iterations(21)
    ->UseManualTime();

}  // namespace
}  // namespace rwd::bench

#include <filesystem>

#include "check/diff/diff.h"
#include "check/view/view.h"
#include "rwd/rwd.h"

#include "harness.h"

namespace rwd::bench {
namespace {

struct PyramidGame final : Game {
  explicit PyramidGame(const Scenario& scenario) : loop(scenario) {}
  void update(Tick tick) override { loop.step(tick); }

  BareLoop loop;
};

/// A restore, then 8 steps that are each saved, against one bare step of the same ticks.
void rollback_frame_in_steps(benchmark::State& state) {
  const Scenario scenario = pyramid(state.range(), 0);
  PyramidGame game(scenario);
  Rollback ring(game.loop.world, game, {.window_ticks = 8});
  BareLoop bare(scenario);
  Tick tick = 0;
  for (; tick < 60; ++tick) {
    must(ring.advance());
    bare.step(tick);
  }
  compare(
      state,
      [&] {
        for (int i = 0; i < 8; ++i) bare.step(tick++);
      },
      [&] { must(ring.resimulate_from(ring.tick() - 8)); }, state.range() == 210 ? 9 : 0,
      {.scale = 8, .between = [&] {
         while (ring.tick() < tick) must(ring.advance());
       }});
}
BENCHMARK(rollback_frame_in_steps)->Apply(three_sizes_briefly);

/// What storing the poses may add, in bare loops.
constexpr double poses_target = 0.1;

/// A pyramid that is recorded. Every box moves in every tick.
struct RecordedPyramid {
  RecordedPyramid(const Scenario& scenario, bool poses)
      : loop(scenario),
        path(scratch_path(poses ? "poses.rwd" : "no-poses.rwd")),
        recorder(loop.world, path, {.poses = poses}) {}

  void play(Tick ticks) {
    for (; ticks > 0; --ticks) {
      loop.push(recorder.tick());
      recorder.step(1.0F / 60, 8, 3);
    }
  }

  double close_for_bytes() {
    must(recorder.close());
    return static_cast<double>(std::filesystem::file_size(path));
  }

  BareLoop loop;
  std::string path;
  Recorder recorder;
};

void poses_add_bare_loops(benchmark::State& state) {
  const Scenario scenario = pyramid(state.range(), 0);
  BareLoop bare(scenario);
  RecordedPyramid with(scenario, true);
  RecordedPyramid without(scenario, false);
  std::vector<double> added;
  for (Tick tick = 0; state.KeepRunning();) {
    const double bare_seconds = seconds_of([&] {
      for (const Tick end = tick + 50; tick < end; ++tick) bare.step(tick);
    });
    const double seconds = seconds_of([&] { with.play(50); });
    added.push_back((seconds - seconds_of([&] { without.play(50); })) / bare_seconds);
    state.SetIterationTime(seconds);
  }
  report(state, "ratio", median(added), state.range() == 210 ? poses_target : 0);
}
BENCHMARK(poses_add_bare_loops)->Apply(three_sizes_briefly);

void poses_bytes_a_body_and_tick(benchmark::State& state) {
  constexpr Tick ticks = 600;
  const auto bytes = [&](bool poses) {
    RecordedPyramid recorded(pyramid(state.range(), 0), poses);
    recorded.play(ticks);
    return recorded.close_for_bytes();
  };
  while (state.KeepRunning())
    report(state, "bytes",
           (bytes(true) - bytes(false)) / static_cast<double>(ticks * state.range()),
           state.range() == 210 ? 17 : 0);
}
BENCHMARK(poses_bytes_a_body_and_tick)->Apply(each_size)->Iterations(1);

/// Reading need not decode the poses where a file replays, so they should cost it next to nothing.
void poses_slow_down_reading(benchmark::State& state) {
  RecordedPyramid with(pyramid(36, 0), true);
  RecordedPyramid without(pyramid(36, 0), false);
  for (RecordedPyramid* recorded : {&with, &without}) {
    recorded->play(36'000);
    must(recorded->recorder.close());
  }
  const auto read = [&](const std::string& path) {
    must(state.range() == 0 ? diff(path, path)
                            : write_view(path, scratch_path("page.html"), {.to = 3600}));
  };
  compare(state, [&] { read(without.path); }, [&] { read(with.path); });
}
BENCHMARK(poses_slow_down_reading)->ArgName("view")->Arg(0)->Arg(1)->Iterations(9)->UseManualTime();

struct IdleListener final : b2ContactListener {};

/// Changes something in a third of all its calls.
struct BusyListener final : b2ContactListener {
  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    if (++calls % 3 == 0) contact->SetFriction(calls % 2 == 0 ? 0.6F : 0.61F);
  }

  void PostSolve(b2Contact* contact, const b2ContactImpulse* /*impulse*/) override {
    if (++calls % 3 == 0) contact->GetFixtureB()->GetBody()->ApplyAngularImpulse(1e-5F, true);
  }

  unsigned calls = 0;
};

template <class Listener, Tape tape = Tape::Checked>
void recorder_over_bare(benchmark::State& state) {
  const Scenario scenario = pyramid(state.range(), 0);
  Listener bare_listener;
  Listener recorded_listener;
  BareLoop bare(scenario);
  BareLoop recorded(scenario);
  if constexpr (std::is_class_v<Listener>) {
    bare.world.SetContactListener(&bare_listener);
    recorded.world.SetContactListener(&recorded_listener);
  }
  Recorder recorder(recorded.world, scratch_path("game.rwd"), {.tape = tape});
  const double target =
      poses_target + (std::is_class_v<Listener> && tape == Tape::Checked ? 2.5 : 1.25);
  // Each turn has one keyframe.
  compare(
      state,
      [&] {
        for (Tick tick = recorder.tick(); tick < recorder.tick() + 50; ++tick) bare.step(tick);
      },
      [&] {
        for (int i = 0; i < 50; ++i) {
          recorded.push(recorder.tick());
          recorder.step(1.0F / 60, 8, 3);
        }
      },
      state.range() == 210 && !std::is_same_v<Listener, BusyListener> ? target : 0);
  must(recorder.close());
}

using NoListener = std::nullptr_t;
BENCHMARK(recorder_over_bare<NoListener>)->Apply(three_sizes_briefly);
BENCHMARK(recorder_over_bare<IdleListener>)->Apply(three_sizes_briefly);
BENCHMARK(recorder_over_bare<IdleListener>)
    ->Arg(5050)
    ->Iterations(3)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(recorder_over_bare<BusyListener>)->Apply(three_sizes_briefly);
BENCHMARK(recorder_over_bare<IdleListener, Tape::Near>)->Apply(three_sizes_briefly);
BENCHMARK(recorder_over_bare<BusyListener, Tape::Near>)->Apply(three_sizes_briefly);

}  // namespace
}  // namespace rwd::bench

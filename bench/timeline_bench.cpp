#include <algorithm>

#include <malloc.h>

#include "rwd/rwd.h"
#include "scenario/random.h"

#include "allocation_count.h"
#include "harness.h"

namespace rwd::bench {
namespace {

Timeline running(const std::string& source, Tick ticks) {
  Timeline timeline = must(Timeline::open(source));
  must(timeline.start());
  for (Tick tick = 0; tick < ticks; ++tick) must(timeline.advance());
  return timeline;
}

void timeline_tick_over_bare(benchmark::State& state) {
  Timeline timeline = running(pyramid_file(state.range(), 12000), 0);
  BareLoop bare(pyramid(state.range(), 0));
  Tick tick = 0;
  compare(
      state,
      [&] {
        for (int i = 0; i < 50; ++i) bare.step(tick++);
      },
      [&] {
        for (int i = 0; i < 50; ++i) must(timeline.advance());
      },
      state.range() == 210 ? 1.15 : 0);
}
BENCHMARK(timeline_tick_over_bare)->Apply(three_sizes_briefly);

/// From tick 1,000, with the ring long full, to tick 10,000.
void timeline_once_warm(benchmark::State& state) {
  Timeline timeline = running(pyramid_file(36, 12000), 1000);
  const auto heap_bytes = [] {
    return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
  };
  const double heap_before = heap_bytes();
  std::uint64_t allocations = 0;
  while (state.KeepRunning()) {
    const std::uint64_t before = allocation_count();
    for (int i = 0; i < 9000; ++i) must(timeline.advance());
    allocations = allocation_count() - before;
  }
  report(state, "heap_growth", heap_bytes() / heap_before, 1.01);
  state.counters["allocations"] = static_cast<double>(allocations);
}
BENCHMARK(timeline_once_warm)->Iterations(1)->Unit(benchmark::kMillisecond);

/// After running rewind-lab for this many ticks. Each preview starts from a keyframe.
void timeline_preview(benchmark::State& state) {
  Timeline timeline = running(RWD_SOURCE_DIR "/scenarios/rewind-lab.toml", state.range());
  Random random(1);
  std::vector<double> times;
  while (state.KeepRunning()) {
    must(timeline.begin());
    times.push_back(
        seconds_of([&] { must(timeline.preview(1 + static_cast<Tick>(random.below(200)))); }));
    must(timeline.cancel());
  }
  report(state, "p95_ms", 1000 * percentile_95(times), 8);
}
BENCHMARK(timeline_preview)
    ->Arg(600)
    ->Arg(6000)
    ->Arg(36000)
    ->Iterations(200)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace rwd::bench

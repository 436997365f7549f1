#include "check/recordings/record.h"
#include "check/recordings/replay.h"

#include "harness.h"

namespace rwd::bench {
namespace {

double overhead_target(std::int64_t boxes) { return boxes < 100 ? 1.12 : 1.05; }

void record_over_bare(benchmark::State& state) {
  const Scenario scenario = pyramid(state.range(), ticks_for(state.range()));
  compare(
      state, [&] { run_bare(scenario); }, [&] { must(record(scenario, scratch_path("run.rwd"))); },
      overhead_target(state.range()));
}
BENCHMARK(record_over_bare)->Apply(three_sizes);

void replay_over_bare(benchmark::State& state) {
  const Scenario scenario = pyramid(state.range(), ticks_for(state.range()));
  must(record(scenario, scratch_path("run.rwd")));
  compare(
      state, [&] { run_bare(scenario); }, [&] { must(replay(scratch_path("run.rwd"))); },
      overhead_target(state.range()));
}
BENCHMARK(replay_over_bare)->Apply(three_sizes);

}  // namespace
}  // namespace rwd::bench

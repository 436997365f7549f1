// Whole runs of rewind-cli, from start to exit.

#include <algorithm>
#include <array>
#include <filesystem>

#include <fcntl.h>
#include <fmt/format.h>

#include "base/text.h"
#include "check/process/process.h"
#include "scenario/document/text_file.h"

#include "harness.h"

namespace rwd::bench {
namespace {

void run_program(std::vector<std::string> words, std::string_view arguments) {
  words.emplace_back(RWD_BINARY_DIR "/rewind-cli");
  for (const std::string_view word : split(arguments, ' '))
    words.push_back(word.starts_with('@') ? scratch_path(std::string(word.substr(1)))
                                          : std::string(word));
  const File nothing(open("/dev/null", O_WRONLY | O_CLOEXEC), "/dev/null");
  if (wait_for(must(launch({.arguments = words, .output = nothing.descriptor()}))).status != 0)
    throw std::runtime_error(std::string(arguments));
}

/// A word that starts with @ is a file in the scratch folder.
void run_cli(std::string_view arguments) { run_program({}, arguments); }

/// A child of this process would start out with its peak, so GNU time stands between.
double peak_memory_of(std::string_view arguments) {
  run_program({"time", "-f", "%M", "-o", scratch_path("peak")}, arguments);
  return std::stod(must(read_text(scratch_path("peak"))));
}

void record_pyramid(std::int64_t boxes, Tick ticks, std::string_view name) {
  pyramid_file(boxes, ticks);
  run_cli(fmt::format("record @pyramid.toml -o @{}", name));
}

void report_speedup(benchmark::State& state, const std::function<void()>& slow,
                    const std::function<void()>& fast, double target) {
  std::vector<double> speedups;
  while (state.KeepRunning()) speedups.push_back(seconds_of(slow) / seconds_of(fast));
  report(state, "speedup", median(speedups), target, /*at_most=*/false);
}

void record_long_pyramid() {
  if (!std::filesystem::exists(scratch_path("long.rwd"))) record_pyramid(210, 36000, "long.rwd");
}

void seek_long_pyramid() { run_cli("replay @long.rwd --to-tick 35999"); }

void cold_seek_speedup_over_from_start(benchmark::State& state) {
  record_long_pyramid();
  report_speedup(
      state, [] { run_cli("replay @long.rwd --to-tick 35999 --from-start"); }, seek_long_pyramid,
      200);
}
BENCHMARK(cold_seek_speedup_over_from_start)->Iterations(3)->Unit(benchmark::kMillisecond);

void cold_seek_at_ten_times_the_ticks(benchmark::State& state) {
  record_long_pyramid();
  record_pyramid(210, 3600, "short.rwd");
  compare(state, [] { run_cli("replay @short.rwd --to-tick 3599"); }, seek_long_pyramid, 1.5);
}
BENCHMARK(cold_seek_at_ten_times_the_ticks)
    ->Iterations(51)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

void report_two_jobs(benchmark::State& state, const std::string& arguments) {
  report_speedup(
      state, [&] { run_cli(arguments + " --jobs 1"); }, [&] { run_cli(arguments + " --jobs 2"); },
      1.8);
}

void verification_on_two_cores(benchmark::State& state) {
  record_pyramid(state.range(), 8 * ticks_for(state.range()), "run.rwd");
  report_two_jobs(state, "replay @run.rwd");
}
BENCHMARK(verification_on_two_cores)
    ->Apply(each_size)
    ->Iterations(15)
    ->Unit(benchmark::kMillisecond);

void sweep_on_two_cores(benchmark::State& state) {
  pyramid_file(state.range(), ticks_for(state.range()) / 10);
  report_two_jobs(state, "sweep @pyramid.toml --seeds 1..4");
}
BENCHMARK(sweep_on_two_cores)->Apply(each_size)->Iterations(5)->Unit(benchmark::kMillisecond);

/// The worst of record, replay, diff and export.
void peak_memory_at_ten_times_the_ticks(benchmark::State& state) {
  const auto peaks = [](Tick ticks) {
    return std::array{
        peak_memory_of(fmt::format("record @pyramid.toml --ticks {} -o @run.rwd", ticks)),
        peak_memory_of("replay @run.rwd"), peak_memory_of("diff @run.rwd @run.rwd"),
        peak_memory_of("export @run.rwd --as csv -o @run.csv")};
  };
  const Tick ticks = ticks_for(state.range());
  pyramid_file(state.range(), 10 * ticks);
  double worst = 0;
  while (state.KeepRunning()) {
    const std::array few = peaks(ticks);
    const std::array many = peaks(10 * ticks);
    for (std::size_t i = 0; i < few.size(); ++i) worst = std::max(worst, many[i] / few[i]);
  }
  report(state, "ratio", worst, 1.2);
}
BENCHMARK(peak_memory_at_ten_times_the_ticks)
    ->Apply(each_size)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace rwd::bench

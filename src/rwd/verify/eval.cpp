#include "rwd/verify/eval.h"

#include <array>
#include <chrono>
#include <cmath>

#include "rwd/core/fail.h"
#include "rwd/core/random.h"
#include "rwd/replay/player.h"
#include "rwd/verify/eval_checks.h"
#include "rwd/verify/record.h"

namespace rwd {
namespace {

constexpr std::string_view not_applicable = "n/a";

class Stopwatch {
 public:
  [[nodiscard]] double milliseconds() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_)
        .count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

Fact rounded(std::string key, double value) {
  return {std::move(key), static_cast<float>(std::round(value * 1000) / 1000)};
}

/// Plays the second half twice, with a restore and a capture of every tick, and counts in the
/// second pass. A `switch_preset` makes a new world, so the ticks start after the last one.
Result<Applies> check_warm_ticks(Evaluation& eval) {
  const std::vector<Tick>& switches = eval.recording.index().switches;
  const Tick last = eval.recording.last_tick();
  const Tick first = std::max(last / 2, switches.empty() ? 0 : switches.back() + 1);
  if (first == last || !eval.options.allocation_count) return Applies::No;
  Player player(eval.recording);
  RWD_TRY(player.seek(first));
  RWD_LET(start, player.capture());
  Simulation simulation;
  Input input;
  Keyframe keyframe;
  std::uint64_t allocations = 0;
  for (int pass = 0; pass < 2; ++pass) {
    const std::uint64_t before = eval.options.allocation_count();
    for (simulation.restore(*start); simulation.tick() < last;) {
      input_at(eval.scenario, simulation.tick(), input);
      RWD_TRY(simulation.advance(input));
      RWD_TRY(simulation.capture(keyframe));
    }
    allocations = eval.options.allocation_count() - before;
  }
  append(eval.facts, {{"warm_allocations", allocations}, {"warm_ticks", last - first}});
  if (allocations == 0) return Applies::Yes;
  return fail(Reason::Unmet, "{} warm ticks made {} heap allocations.", last - first, allocations);
}

Result<Facts> time_restores(const Recording& recording, const Progress& progress) {
  std::array<double, 40> times{};
  Tick steps = 0;
  Random random(recording.header().seed);
  for (double& time : times) {
    Player player(recording);
    const Stopwatch watch;
    RWD_LET(stats,
            player.seek(static_cast<Tick>(random.below(recording.last_tick() + 1)), progress));
    time = watch.milliseconds();
    steps += stats.steps;
  }
  std::ranges::sort(times);
  return Facts{{"restore_samples", times.size()},
               rounded("restore_p50_ms", times[times.size() / 2]),
               rounded("restore_p95_ms", times[times.size() * 95 / 100 - 1]),
               rounded("restore_max_ms", times.back()),
               rounded("restore_avg_steps", static_cast<double>(steps) / times.size())};
}

/// Adds the check's finding and figures, and returns its value on the verdict line.
Fact run_check(const std::string& name, Check check, Evaluation& eval, Report& report) {
  if (report.failure && report.failure->reason == Reason::Interrupted)
    return {name, not_applicable};
  const Result<Applies> result = check(eval);
  if (result && *result == Applies::No) return {name, not_applicable};
  report.findings.push_back({"check", {{"name", name}}, {}, true, 1});
  if (!result) {
    report.findings.back().failure = within(name, without_partial(result.error()));
    if (report.failure) report.notes.push_back(report.findings.back().failure->message);
    if (!report.failure)
      report.failure = with_facts(*report.findings.back().failure, {{"check", name}});
  }
  return {name, static_cast<bool>(result)};
}

}  // namespace

Report evaluate(const Scenario& scenario, const EvalOptions& options) {
  RWD_LET(folder, TemporaryFolder::create());
  const std::string path = folder.path() + "/run.rwd";
  Report report =
      Facts{{"workload", scenario.name},
            {"preset", scenario.scene.preset.empty() ? not_applicable : scenario.scene.preset},
            {"seed", scenario.seed},
            {"ticks", scenario.ticks}};
  const Stopwatch watch;
  if (std::optional<Error> failure =
          record(scenario, path, {.progress = options.progress}).failure) {
    report.failure = without_partial(*failure);
    return report;
  }
  const double advance_usec = 1000 * watch.milliseconds() / static_cast<double>(scenario.ticks);
  RWD_LET(recording, Recording::open(path));

  Evaluation eval{scenario, recording, folder.path(), options};
  for (const auto& [name, check] : {std::pair<const char*, Check>("run_twice", check_run_twice),
                                    {"scrub_chain", check_scrub_chain},
                                    {"oracle", check_oracle},
                                    {"seed_control", check_seed_control},
                                    {"freeze", check_freeze},
                                    {"canary", check_canary}}) {
    report.facts.push_back(run_check(name, check, eval, report));
    append(report.facts, std::exchange(eval.facts, {}));
  }
  run_check("warm_allocations", check_warm_ticks, eval, report);
  append(report.facts, eval.facts.empty()
                           ? Facts{{"warm_allocations", not_applicable}, {"warm_ticks", 0}}
                           : eval.facts);

  const Result<Facts> timings = time_restores(recording, options.progress);
  if (timings) append(report.facts, *timings);
  if (!timings && !report.failure) report.failure = timings.error();
  report.facts.push_back(rounded("advance_avg_usec", advance_usec));
  return report;
}

}  // namespace rwd

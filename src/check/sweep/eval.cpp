#include "check/sweep/eval.h"

#include <array>
#include <chrono>
#include <cmath>

#include "base/fail.h"
#include "box2d2/replay/player.h"
#include "check/process/stopwatch.h"
#include "check/process/temporary_folder.h"
#include "check/recordings/record.h"
#include "check/scenario_run/expectations.h"
#include "check/sweep/eval_checks.h"
#include "scenario/random.h"

namespace rwd {
namespace {

constexpr std::string_view not_applicable = "n/a";

Fact rounded(std::string key, double value) {
  return {std::move(key), static_cast<float>(std::round(value * 1000) / 1000)};
}

/// Plays the second half twice, with a restore and a capture of every tick, and counts in the
/// second pass. A `switch_preset` makes a new world, so the ticks start after the last one.
Result<Applies> check_warm_ticks(Evaluation& eval) {
  const std::vector<Tick>& switches = eval.recording.index().switches;
  const Tick last = eval.recording.last_tick();
  const Tick first = std::max(last / 2, switches.empty() ? 0 : switches.back() + 1);
  if (first == last || !eval.options.allocation_count) {
    eval.facts = {{"warm_allocations", not_applicable}, {"warm_ticks", 0}};
    return Applies::No;
  }
  Player player(eval.recording);
  RWD_TRY(player.seek(first, eval.alive));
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
      RWD_TRY(eval.alive(simulation.tick(), last));
    }
    allocations = eval.options.allocation_count() - before;
  }
  append(eval.facts, {{"warm_allocations", allocations}, {"warm_ticks", last - first}});
  if (allocations == 0) return Applies::Yes;
  return fail(Reason::Unmet, "{} warm ticks made {} heap allocations.", last - first, allocations);
}

Result<Applies> time_restores(Evaluation& eval) {
  std::array<double, 40> times{};
  Tick steps = 0;
  Random random(eval.recording.header().seed);
  for (double& time : times) {
    Player player(eval.recording);
    const auto target = static_cast<Tick>(random.below(eval.recording.last_tick() + 1));
    const Stopwatch watch;
    RWD_LET(stats, player.seek(target, eval.alive));
    time = watch.milliseconds();
    steps += stats.steps;
  }
  std::ranges::sort(times);
  eval.facts = {{"restore_samples", times.size()},
                rounded("restore_p50_ms", times[times.size() / 2]),
                rounded("restore_p95_ms", times[times.size() * 95 / 100 - 1]),
                rounded("restore_max_ms", times.back()),
                rounded("restore_avg_steps", static_cast<double>(steps) / times.size())};
  return Applies::No;  // A measurement is no check.
}

struct NamedCheck {
  const char* name;
  Check check;
  bool has_own_key = true;  ///< On the verdict line, with `true`, `false` or `n/a`.
};

constexpr std::array<NamedCheck, 9> checks{{{"run_twice", check_run_twice},
                                            {"scrub_chain", check_scrub_chain},
                                            {"oracle", check_oracle},
                                            {"seed_control", check_seed_control},
                                            {"freeze", check_freeze},
                                            {"canary", check_canary},
                                            {"warm_allocations", check_warm_ticks, false},
                                            {"restore_times", time_restores, false},
                                            {"expectations", check_expectations_hold}}};

/// Its facts are the check's figures, and its answer is whether the check applied.
TaskResult run_check(Check check, Evaluation eval) {
  const Result<Applies> result = check(eval);
  TaskResult outcome{.report = eval.facts,
                     .answer = static_cast<int>(result ? *result : Applies::Yes)};
  if (!result) outcome.report.failure = result.error();
  return outcome;
}

void add_outcome(const NamedCheck& check, const TaskResult& result, Report& report) {
  const Report& outcome = result.report;
  const bool applies = outcome.failure || result.answer == static_cast<int>(Applies::Yes);
  if (check.has_own_key)
    report.facts.push_back(applies ? Fact(check.name, !outcome.failure)
                                   : Fact(check.name, not_applicable));
  append(report.facts, outcome.facts);
  if (!applies) return;
  Finding& finding = report.findings.emplace_back(
      Finding{"check", {{"name", check.name}}, {}, true, 1, result.seconds});
  if (!outcome.failure) return;
  finding.failure = within(check.name, *outcome.failure);
  if (report.failure) {
    report.notes.push_back(finding.failure->message);
  } else {
    report.failure = with_facts(*finding.failure, {{"check", check.name}});
  }
}

/// Its only fact is the time that a tick took.
Report record_timed(const Scenario& scenario, const std::string& path,
                    const WorkerOptions& workers) {
  const Task task = [&](std::size_t /*index*/, const Progress& alive) -> TaskResult {
    const Stopwatch watch;
    if (std::optional<Error> failure =
            record(scenario, path, {.progress = alive, .lifetime = Lifetime::Temporary}).failure)
      return {*failure};
    const double microseconds = 1000 * watch.milliseconds() / static_cast<double>(scenario.ticks);
    return {Facts{rounded("advance_avg_usec", microseconds)}};
  };
  Report report;
  RWD_TRY(run_in_workers(
      1, task, [&](std::size_t /*index*/, TaskResult result) { report = std::move(result.report); },
      workers));
  return report;
}

}  // namespace

Report evaluate(const Scenario& expecting, const EvalOptions& options) {
  // One check is for the expectations, and the others go on whether or not they hold.
  const Scenario scenario = without_expectations(expecting);
  RWD_LET(folder, TemporaryFolder::create());
  const std::string path = folder.path() + "/run.rwd";
  Report report =
      Facts{{"workload", scenario.name},
            {"preset", scenario.scene.preset.empty() ? not_applicable : scenario.scene.preset},
            {"seed", scenario.seed},
            {"ticks", scenario.ticks}};
  const Report recorded = record_timed(scenario, path, options.workers);
  report.failure = recorded.failure;
  if (report.failure) return report;
  RWD_LET(recording, Recording::open(path));

  const Task task = [&](std::size_t index, const Progress& alive) {
    // A check jumps about in several runs, so no one tick says where it is.
    const Progress busy = [&](Tick, Tick) { return alive(no_tick, 0); };
    static_cast<void>(busy(0, 0));
    return run_check(checks.at(index).check,
                     {scenario, expecting.expectations, recording, folder.path(), options, busy});
  };
  const auto take = [&](std::size_t index, const TaskResult& result) {
    add_outcome(checks.at(index), result, report);
  };
  const Result<> ran = run_in_workers(checks.size(), task, take, options.workers);
  if (!ran && !report.failure) report.failure = ran.error();
  append(report.facts, recorded.facts);
  return report;
}

}  // namespace rwd

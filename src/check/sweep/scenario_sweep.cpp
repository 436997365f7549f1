#include "check/sweep/scenario_sweep.h"

#include <numeric>

#include "base/fail.h"
#include "base/text.h"
#include "check/diff/diff.h"
#include "check/process/temporary_folder.h"
#include "check/recordings/record.h"
#include "check/scenario_run/expectations.h"
#include "check/sweep/failure_report.h"
#include "check/sweep/run_files.h"
#include "check/sweep/trial.h"

namespace rwd {
namespace {

class ScenarioSweep {
 public:
  ScenarioSweep(const Scenario& scenario, const ScenarioSweepOptions& own,
                const SweepOptions& options)
      : scenario_(scenario), own_(own), options_(options) {}

  Report run() {
    RWD_LET(runs, plan_sweep(options_, own_.interleavings.size()));
    RWD_LET(scratch, TemporaryFolder::create());
    RWD_TRY(make_folder(options_.failures_folder));
    folder_ = options_.failures_folder.empty() ? scratch.path() : options_.failures_folder;
    for (const SweepRun& run : runs)
      if (run.interleaving) RWD_TRY(remove_failure_files(stem(run)));

    Result<> ran = run_in_workers(
        runs.size(),
        [&](std::size_t i, const Progress& alive) {
          return run_for_digests(seeded(runs[i]), how(runs[i]), alive);
        },
        [&](std::size_t i, TaskResult result) { take(runs[i], std::move(result)); },
        options_.workers);
    if (ran) {
      ran = run_in_workers(
          failed_.size(),
          [&](std::size_t i, const Progress& alive) {
            return TaskResult{explain(failed_[i], alive)};
          },
          [&](std::size_t i, const TaskResult& result) {
            add_explanation(failed_[i], result.report);
          },
          options_.workers);
    }
    std::erase_if(runs, [](const SweepRun& run) { return !run.interleaving; });
    SweepTally tally;
    for (std::size_t i = 0; i < findings_.size(); ++i) {
      const std::string title =
          fmt::format("seed {} under {}", runs[i].seed, name_of(how(runs[i]).interleaving));
      tally.add(findings_[i], title, command_for(runs[i], findings_[i]));
    }
    return tally.conclude({"scenario", scenario_.name}, {{"ticks", scenario_.ticks}}, options_,
                          ran);
  }

 private:
  struct Failed {
    SweepRun run;
    std::size_t finding;
    Tick tick;
  };

  [[nodiscard]] Scenario seeded(const SweepRun& run) const {
    Scenario scenario = scenario_;
    scenario.seed = run.seed;
    return scenario;
  }

  [[nodiscard]] RunOptions how(const SweepRun& run) const {
    return {run.interleaving ? own_.interleavings[*run.interleaving] : Interleaving::Tight,
            own_.run.rollback_ticks};
  }

  void take(const SweepRun& run, TaskResult result) {
    if (!run.interleaving) {
      reference_ = std::move(result);
      return;
    }
    Finding finding = SweepTally::run_finding(run.seed, name_of(how(run).interleaving));
    if (!result.report.failure)
      finding.facts.emplace_back("chain", hex_text(chain_of(result.digests)));
    append(finding.facts, result.report.facts);
    finding.seconds = result.seconds;
    std::optional<RunFailure> failure = judge(reference_, result);
    // The other interleavings are there to build or restore a world in another way.
    if (!failure && own_.strict && how(run).interleaving < Interleaving::Teleport)
      failure = judge_last_states(reference_, result);
    if (failure) {
      finding.failure = failure->error;
      failed_.push_back({run, findings_.size(), failure->tick});
    }
    findings_.push_back(std::move(finding));
  }

  [[nodiscard]] std::string stem(const SweepRun& run) const {
    return failure_stem(folder_, run.seed, name_of(how(run).interleaving));
  }

  /// Records both sides again, with keyframes around the failure. A side such as `teleport` does
  /// not replay, so only keyframes can give its real values.
  [[nodiscard]] Report explain(const Failed& failed, const Progress& alive) const {
    const Finding& finding = findings_[failed.finding];
    const bool diverged = finding.failure->reason == Reason::Diverged;
    const bool keep = !options_.failures_folder.empty();
    if (!diverged && !keep) return {};
    const Tick tick = failed.tick;
    const bool unmet = finding.failure->reason == Reason::Unmet;
    Scenario scenario = without_expectations(seeded(failed.run));
    if (!unmet && (!diverged || !keep)) scenario.ticks = diverged ? tick : tick - 1;

    // If a run does not replay, the page can draw only its keyframes, so store one for each tick.
    std::vector<Tick> proven(diverged && keep ? ticks_around_failure + 2 : 2);
    std::iota(proven.begin(), proven.end(), tick - 1);
    const std::array paths{stem(failed.run) + ".reference.rwd", stem(failed.run) + ".rwd"};
    for (const bool is_reference : {true, false}) {
      const std::string& path = paths[is_reference ? 0 : 1];
      const Report recorded = record(scenario, path,
                                     {.extra_keyframes = proven,
                                      .run = is_reference ? RunOptions() : how(failed.run),
                                      .progress = alive});
      if (!recorded.failure) continue;
      // A side may fail some ticks after the divergence. Its partial recording is then enough.
      if (!is_verdict(recorded.failure->reason) ||
          std::rename((path + ".partial").c_str(), path.c_str()) != 0)
        return recorded;
    }
    const DiffOptions sides{.strict = own_.strict,
                            .names = {"tight", std::string(name_of(how(failed.run).interleaving))},
                            .progress = alive};
    DiffReport difference = diff(paths[0], paths[1], sides);
    if (keep) {
      Summary summary = summary_for(failed);
      const Error& failure =
          diverged && difference.failure ? *difference.failure : *finding.failure;
      // A tick that gave two results in one run may not show in a diff of two.
      if (!diverged || !difference.failure) summary.failure = finding.failure;
      RWD_TRY(write_failure_report(
          stem(failed.run),
          {summary, failure, diverged ? &difference : nullptr, paths[0], diverged ? paths[1] : ""},
          sides));
    }
    return difference;
  }

  [[nodiscard]] Summary summary_for(const Failed& failed) const {
    const RunOptions run = how(failed.run);
    return {.about = {{"scenario", scenario_.name},
                      {"seed", failed.run.seed},
                      {"interleaving", name_of(run.interleaving)}},
            .next_steps = {{"Reproduce it", command_for(failed.run, findings_[failed.finding])},
                           {"Shrink it", minimize_command(options_.program, own_.source,
                                                          failed.run.seed, scenario_.ticks, run)}}};
  }

  void add_explanation(const Failed& failed, const Report& explanation) {
    Finding& finding = findings_[failed.finding];
    Error& failure = *finding.failure;
    const bool kept = !options_.failures_folder.empty() &&
                      (!explanation.failure || is_verdict(explanation.failure->reason));
    if (explanation.failure && explanation.failure->reason == Reason::Diverged &&
        failure.reason == Reason::Diverged) {
      failure = *explanation.failure;
    } else if (explanation.failure && explanation.failure->reason != Reason::Length) {
      failure.message += "\nRecording it again failed: " + explanation.failure->message;
    }
    if (kept) finding.facts.emplace_back("recording", stem(failed.run) + ".rwd");
  }

  [[nodiscard]] std::string command_for(const SweepRun& run, const Finding& finding) const {
    std::string command =
        reproduce_command(options_.program, own_.source, run.seed, scenario_.ticks, how(run));
    if (!own_.strict) command += " --no-strict";
    if (finding.failure && finding.failure->reason == Reason::Hang)
      command += fmt::format(" --timeout {}", options_.workers.timeout.count());
    return command;
  }

  const Scenario& scenario_;
  const ScenarioSweepOptions& own_;
  const SweepOptions& options_;
  std::string folder_;
  TaskResult reference_;
  std::vector<Finding> findings_;
  std::vector<Failed> failed_;
};

}  // namespace

Report sweep_scenario(const Scenario& scenario, const ScenarioSweepOptions& own,
                      const SweepOptions& options) {
  return ScenarioSweep(scenario, own, options).run();
}

}  // namespace rwd

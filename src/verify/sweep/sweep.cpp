#include "verify/sweep/sweep.h"

#include <filesystem>
#include <numeric>
#include <set>

#include "record/format/output_file.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"
#include "verify/diff/diff.h"
#include "verify/present/print.h"
#include "verify/process/temporary_folder.h"
#include "verify/recordings/record.h"
#include "verify/view/view.h"

namespace rwd {
namespace {

struct SweepRun {
  std::uint64_t seed = 0;
  Interleaving interleaving = Interleaving::Tight;
  bool is_reference = false;
};

class Sweep {
 public:
  Sweep(const Scenario& scenario, const SweepOptions& options)
      : scenario_(scenario), options_(options) {}

  Report run() {
    plan();
    if (runs_.empty()) {
      return fail(Reason::Usage, "shard {}/{} has no runs. Use at most {} shards.", options_.shard,
                  options_.shards, options_.seeds.size() * options_.interleavings.size());
    }
    RWD_LET(scratch, TemporaryFolder::create());
    folder_ = options_.failures_folder.empty() ? scratch.path() : options_.failures_folder;
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) return io_error(folder_, "create", error.value());

    Result<> ran = run_in_workers(
        runs_.size(),
        [&](std::size_t i, const Progress& alive) {
          return run_for_digests(seeded(runs_[i]), how(runs_[i]), alive);
        },
        [&](std::size_t i, TaskResult result) { take(runs_[i], std::move(result)); },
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
    conclude(ran);
    return std::move(report_);
  }

 private:
  struct Failed {
    SweepRun run;
    std::size_t finding;
    Tick tick;
  };

  /// A shard takes consecutive runs, so that a seed's reference run is seldom needed in two shards.
  void plan() {
    const std::int64_t per_seed = std::ssize(options_.interleavings);
    const std::int64_t total = std::ssize(options_.seeds) * per_seed;
    for (std::int64_t i = total * (options_.shard - 1) / options_.shards;
         i < total * options_.shard / options_.shards; ++i) {
      const std::uint64_t seed = options_.seeds[i / per_seed];
      if (runs_.empty() || runs_.back().seed != seed)
        runs_.push_back({seed, Interleaving::Tight, true});
      runs_.push_back({seed, options_.interleavings[i % per_seed]});
    }
  }

  [[nodiscard]] Scenario seeded(const SweepRun& run) const {
    Scenario scenario = scenario_;
    scenario.seed = run.seed;
    return scenario;
  }

  [[nodiscard]] RunOptions how(const SweepRun& run) const {
    return {run.interleaving, options_.run.rollback_ticks};
  }

  void take(const SweepRun& run, TaskResult result) {
    if (run.is_reference) {
      reference_ = std::move(result);
      return;
    }
    const std::optional<RunFailure> failure = judge(reference_, result);
    Finding finding{"run",
                    {{"seed", run.seed}, {"interleaving", name_of(run.interleaving)}},
                    failure ? std::optional(failure->error) : std::nullopt,
                    true,
                    2};
    if (!result.report.failure) {
      const std::uint64_t chain = chain_of(result.digests);
      chains_.insert(chain);
      finding.facts.emplace_back("chain", hex_text(chain));
    }
    append(finding.facts, result.report.facts);
    if (failure) failed_.push_back({run, report_.findings.size(), failure->tick});
    report_.findings.push_back(std::move(finding));
  }

  [[nodiscard]] std::string stem(const SweepRun& run) const {
    return fmt::format("{}/seed-{}-{}", folder_, run.seed, name_of(run.interleaving));
  }

  /// Records both sides again, with keyframes around the failure. A side such as `teleport` does
  /// not replay, so only keyframes can give its real values.
  [[nodiscard]] Report explain(const Failed& failed, const Progress& alive) const {
    const Finding& finding = report_.findings[failed.finding];
    const bool diverged = finding.failure->reason == Reason::Diverged;
    const bool keep = !options_.failures_folder.empty();
    if (!diverged && !keep) return {};
    const Tick tick = failed.tick;
    Scenario scenario = seeded(failed.run);
    if (!diverged || !keep) scenario.ticks = diverged ? tick : tick - 1;

    // If a run does not replay, the page can draw only its keyframes, so store one for each tick.
    constexpr Tick ticks_shown = 60;
    std::vector<Tick> proven(diverged && keep ? ticks_shown + 2 : 2);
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
    DiffReport difference = diff(
        paths[0], paths[1],
        {.names = {"tight", std::string(name_of(failed.run.interleaving))}, .progress = alive});
    if (keep) {
      const std::string text = diverged && difference.failure ? difference.failure->message + '\n' +
                                                                    to_lines("diff", difference)
                                                              : finding.failure->message + '\n';
      RWD_TRY(write_text(stem(failed.run) + ".diff.txt", text));
      const Report page = write_view(
          paths[0], stem(failed.run) + ".html",
          {.against = diverged ? paths[1] : "", .around = ticks_shown, .progress = alive});
      if (page.failure) return page;
    }
    return difference;
  }

  void add_explanation(const Failed& failed, const Report& explanation) {
    Finding& finding = report_.findings[failed.finding];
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

  void conclude(const Result<>& ran) {
    for (const auto& [run, index, tick] : failed_) {
      Finding& finding = report_.findings[index];
      std::string command =
          reproduce_command(options_.program, options_.source, run.seed, scenario_.ticks, how(run));
      if (finding.failure->reason == Reason::Hang)
        command += fmt::format(" --timeout {}", options_.workers.timeout.count());
      finding.facts.emplace_back("reproduce", command);
      finding.failure->message =
          fmt::format("seed {} under {}: {}\nReproduce it with: {}", run.seed,
                      name_of(run.interleaving), finding.failure->message, command);
      report_.notes.push_back(finding.failure->message + '\n');
    }
    report_.facts = {{"scenario", scenario_.name},
                     {"runs", report_.findings.size()},
                     {"failed", failed_.size()},
                     {"distinct_chains", chains_.size()},
                     {"ticks", scenario_.ticks}};
    if (options_.shards > 1)
      report_.facts.emplace_back("shard", fmt::format("{}/{}", options_.shard, options_.shards));
    if (!ran) {
      report_.failure = ran.error();
    } else if (!failed_.empty()) {
      report_.failure = fail(report_.findings[failed_[0].finding].failure->reason,
                             "{} of {} runs failed.", failed_.size(), report_.findings.size());
    }
  }

  const Scenario& scenario_;
  const SweepOptions& options_;
  std::vector<SweepRun> runs_;
  std::string folder_;
  TaskResult reference_;
  std::set<std::uint64_t> chains_;
  std::vector<Failed> failed_;
  Report report_;
};

}  // namespace

Report sweep(const Scenario& scenario, const SweepOptions& options) {
  return Sweep(scenario, options).run();
}

}  // namespace rwd

#include "check/sweep/program_sweep.h"

#include <ctime>
#include <filesystem>

#include "base/text.h"
#include "check/process/temporary_folder.h"
#include "check/sweep/judge_runs.h"
#include "check/sweep/program_advice.h"

namespace rwd {
namespace {

/// One run, on its way from the plan to its finding. A reference run's finding is its golden's.
struct PlannedTrial {
  SweepRun run;
  TrialFolder folder;
  std::size_t reference = 0;  ///< The position of its seed's reference run.
  Report ran{};
  Report judged{};
  double seconds = 0;
};

/// Or a game that seeds a generator with `time(0)` would give the same run again.
void wait_for_next_second() {
  // `time` lags behind this clock by a few milliseconds, and a game may read either.
  using Clock = std::chrono::system_clock;
  const std::time_t start = Clock::to_time_t(Clock::now());
  while (std::time(nullptr) <= start) std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

class ProgramSweep {
 public:
  ProgramSweep(const ProgramSweepOptions& own, const SweepOptions& options)
      : own_(own), options_(options) {}

  Report run() {
    RWD_LET(runs, plan_sweep(options_, own_.interleavings.size()));
    RWD_TRY(make_folder(options_.failures_folder));
    if (own_.update) RWD_TRY(make_folder(own_.goldens_folder));
    total_ = std::ssize(runs);
    // A few seeds at a time, so that the disk holds only their files.
    const std::size_t batch_size = 48 * static_cast<std::size_t>(options_.workers.jobs);
    Result<> ran;
    for (std::span<const SweepRun> left = runs; ran && !left.empty();) {
      std::size_t count = std::min(batch_size, left.size());
      while (count < left.size() && left[count].interleaving) ++count;
      ran = run_batch(left.first(count));
      left = left.subspan(count);
    }
    Facts details;
    if (!own_.goldens_folder.empty())
      details.emplace_back(own_.update ? "updated" : "goldens", goldens_);
    Report report = tally_.conclude({"program", own_.program.command[0]}, details, options_, ran);
    if (usable_cores() == 1 &&
        std::ranges::count(own_.interleavings, ProgramInterleaving::OneCore) != 0)
      report.notes.emplace_back(
          "warning: there is only one processor here, so one_core changes little.");
    return report;
  }

 private:
  Result<> run_batch(std::span<const SweepRun> runs) {
    RWD_LET(scratch, TemporaryFolder::create());
    // A worker that is killed cannot end what its program started.
    const ChildProcesses children;
    const bool is_first = trials_.empty();
    trials_.clear();
    for (const SweepRun& run : runs) {
      // Paths of one length, since that of an argument can move a program's addresses.
      const TrialFolder folder(fmt::format(
          "{}/{:06}", std::filesystem::absolute(scratch.path()).string(), trials_.size()));
      trials_.push_back(
          {run, folder, run.interleaving ? trials_.back().reference : trials_.size()});
    }
    RWD_TRY(run_trials(false));
    // A program that cannot be started or recorded at all is no finding about a seed.
    if (const auto& failure = trials_[0].ran.failure;
        is_first && failure && !is_verdict(failure->reason))
      return *failure;
    if (own_.interleavings.front() == ProgramInterleaving::Again) wait_for_next_second();
    RWD_TRY(run_trials(true));
    RWD_TRY(in_workers(
        trials_.size(),
        [&](std::size_t i, const Progress& alive) { return TaskResult{judge(trials_[i], alive)}; },
        [&](std::size_t i, TaskResult done) { trials_[i].judged = std::move(done.report); }));
    const bool is_seed_ignored = ends_with_one_run();
    for (auto first = trials_.begin(); first != trials_.end();) {
      const auto last = std::find_if(first + 1, trials_.end(),
                                     [](const PlannedTrial& t) { return !t.run.interleaving; });
      const std::optional<Reason> failure = add_seed(*first, {first + 1, last});
      if (has_golden_check(*first) && !(own_.update && is_seed_ignored))
        add_golden(*first, failure);
      first = last;
    }
    if (!is_seed_ignored) return {};
    return fail(Reason::NoEvidence,
                "every seed gave the same run, so the seed does not reach the game. Use it in the "
                "program, or sweep one seed.");
  }

  /// Notes what the batch's runs gave. True if the sweep ends with it, and several seeds have all
  /// passed with one and the same run.
  bool ends_with_one_run() {
    for (const PlannedTrial& trial : trials_) {
      if (!trial.run.interleaving) {
        ++seeds_;
      } else if (outcomes_.size() < 2) {
        outcomes_.insert(trial.judged.failure ? "" : value_in(trial.judged.facts, "chain"));
      }
    }
    return done_ == total_ && seeds_ > 1 && outcomes_.size() == 1 && !outcomes_.contains("");
  }

  /// The reference runs, or all the others.
  Result<> run_trials(bool are_interleaved) {
    std::vector<PlannedTrial*> chosen;
    for (PlannedTrial& trial : trials_) {
      if (trial.run.interleaving.has_value() == are_interleaved) chosen.push_back(&trial);
    }
    const Task task = [&](std::size_t i, const Progress& alive) {
      const PlannedTrial& trial = *chosen[i];
      return TaskResult{
          run_trial(own_.program, trial.run.seed, interleaving_of(trial), trial.folder, alive)};
    };
    return in_workers(chosen.size(), task, [&](std::size_t i, TaskResult done) {
      chosen[i]->ran = std::move(done.report);
      chosen[i]->seconds = done.seconds;
      ++done_;
    });
  }

  Result<> in_workers(std::size_t count, const Task& task,
                      const std::function<void(std::size_t, TaskResult)>& take) {
    // The user's timeout is for the program, and a trial watches that itself.
    const Progress progress = [this](Tick, Tick) {
      return options_.workers.progress(done_, total_);
    };
    return run_in_workers(count, task, take, {.jobs = options_.workers.jobs, .progress = progress});
  }

  [[nodiscard]] ProgramInterleaving interleaving_of(const PlannedTrial& trial) const {
    return trial.run.interleaving ? own_.interleavings[*trial.run.interleaving]
                                  : ProgramInterleaving::Again;
  }

  /// The shard with a seed's first interleaving has its golden too.
  [[nodiscard]] bool has_golden_check(const PlannedTrial& trial) const {
    return !own_.goldens_folder.empty() && trials_[trial.reference + 1].run.interleaving == 0;
  }

  [[nodiscard]] std::string golden_stem(std::uint64_t seed) const {
    return fmt::format("{}/seed-{}", own_.goldens_folder, seed);
  }

  [[nodiscard]] Report judge(const PlannedTrial& trial, const Progress& alive) const {
    const auto side = [](std::string_view name, const PlannedTrial& of) {
      return JudgedRun{std::string(name), of.folder.runs(), of.folder.printed(), of.ran.failure};
    };
    DiffOptions options = own_.diff;
    options.progress = [&](Tick, Tick) { return alive(no_tick, 0); };
    if (!trial.run.interleaving && !has_golden_check(trial)) return {};
    const FailureFiles files = files_of(trial);
    if (!files.stem.empty()) RWD_TRY(remove_failure_files(files.stem));
    if (trial.run.interleaving) {
      const std::string_view name = name_of(interleaving_of(trial));
      return judge_runs(side("the reference run", trials_[trial.reference]), side(name, trial),
                        options, files);
    }
    if (own_.update) return {};
    const RunFiles golden = find_run(golden_stem(trial.run.seed));
    if (golden.empty()) {
      return fail(Reason::NoGolden, "there is no {0}.rwd or {0}.log. Write it with --update.",
                  golden_stem(trial.run.seed));
    }
    return judge_runs({golden[0], golden}, side("the new run", trial), options, files);
  }

  [[nodiscard]] FailureFiles files_of(const PlannedTrial& trial) const {
    const std::uint64_t seed = trial.run.seed;
    const ProgramInterleaving interleaving = interleaving_of(trial);
    const std::string_view name = trial.run.interleaving ? name_of(interleaving) : "golden";
    const auto summary = [=, this, &trial](Reason reason) {
      std::string advice(advice_on(trial, reason));
      // The run under `again` may not have been judged yet.
      if (!advice.empty() && interleaving != ProgramInterleaving::Again)
        advice += " But if this seed fails under again too, mend that first.";
      return Summary{.about = {{"program", own_.program.command[0]},
                               {"seed", seed},
                               {trial.run.interleaving ? "interleaving" : "against", name}},
                     .next_steps = {{"Reproduce it",
                                     command_for(seed, interleaving, !trial.run.interleaving)}},
                     .advice = advice};
    };
    return {
        options_.failures_folder.empty() ? "" : failure_stem(options_.failures_folder, seed, name),
        summary};
  }

  /// Empty if the failure says nothing of the interleaving or the golden.
  [[nodiscard]] std::string_view advice_on(const PlannedTrial& trial, Reason reason) const {
    if (trials_[trial.reference].ran.failure || !is_verdict(reason) || reason == Reason::NoGolden ||
        reason == Reason::NoEvidence)
      return {};
    return trial.run.interleaving
               ? usual_cause(interleaving_of(trial), reason)
               : "If the program was meant to change, write the goldens again with --update.";
  }

  /// Returns why the first of its runs failed, if any did.
  std::optional<Reason> add_seed(const PlannedTrial& reference,
                                 std::span<const PlannedTrial> trials) {
    const auto is_unrepeatable = [&](const PlannedTrial& trial) {
      return trial.judged.failure && interleaving_of(trial) == ProgramInterleaving::Again;
    };
    std::optional<Reason> first_failure;
    for (const PlannedTrial& trial : trials) {
      const ProgramInterleaving interleaving = interleaving_of(trial);
      Finding finding = SweepTally::run_finding(trial.run.seed, name_of(interleaving));
      append(finding.facts, trial.judged.facts);
      append(finding.facts, trial.ran.facts);
      finding.failure = trial.judged.failure;
      finding.seconds = trial.seconds;
      if (finding.failure) first_failure = first_failure.value_or(finding.failure->reason);
      if (reference.ran.failure && &trial != trials.data())
        finding.failure->message = "the reference run failed.";
      if (const auto advice = finding.failure ? advice_on(trial, finding.failure->reason) : "";
          !advice.empty()) {
        const bool is_echo = interleaving != ProgramInterleaving::Again &&
                             std::ranges::any_of(trials, is_unrepeatable);
        finding.failure->message += fmt::format(
            "\n{}", is_echo ? "This seed fails under again too, so mend that first." : advice);
      }
      tally_.add(std::move(finding),
                 fmt::format("seed {} under {}", trial.run.seed, name_of(interleaving)),
                 command_for(trial.run.seed, interleaving, false));
    }
    return first_failure;
  }

  void add_golden(const PlannedTrial& reference, std::optional<Reason> runs_failure) {
    const std::uint64_t seed = reference.run.seed;
    Finding finding{.what = "golden",
                    .facts = {{"seed", seed}},
                    .failure = reference.judged.failure,
                    .naming_facts = 1,
                    .seconds = reference.seconds};
    if (own_.update) {
      const Result<RunFiles> stored =
          runs_failure ? fail(*runs_failure, "not written, since a run of this seed failed.")
                       : store_run(reference.folder.runs(), golden_stem(seed));
      if (!stored) finding.failure = stored.error();
    } else if (const auto advice =
                   finding.failure ? advice_on(reference, finding.failure->reason) : "";
               !advice.empty()) {
      finding.failure->message += fmt::format("\n{}", advice);
    }
    if (const RunFiles files = find_run(golden_stem(seed)); !files.empty())
      finding.facts.emplace_back("file", files[0]);
    append(finding.facts, reference.judged.facts);
    if (!own_.update || !finding.failure) ++goldens_;
    tally_.add(std::move(finding), fmt::format("the golden of seed {}", seed),
               command_for(seed,
                           runs_failure && own_.update ? std::nullopt
                                                       : std::optional(ProgramInterleaving::Again),
                           true));
  }

  /// With no interleaving, it has all that were chosen.
  [[nodiscard]] std::string command_for(std::uint64_t seed,
                                        std::optional<ProgramInterleaving> interleaving,
                                        bool with_golden) const {
    std::string names;
    for (const ProgramInterleaving one :
         interleaving ? std::vector{*interleaving} : own_.interleavings)
      names += fmt::format("{}{}", names.empty() ? "" : ",", name_of(one));
    std::string command = fmt::format(
        "{} sweep --seeds {} --interleavings {}{}{} --", shell_word(options_.program), seed, names,
        own_.repeated_words, with_golden ? " --goldens=" + shell_word(own_.goldens_folder) : "");
    for (const std::string& word : own_.program.command) command += ' ' + shell_word(word);
    return command;
  }

  const ProgramSweepOptions& own_;
  const SweepOptions& options_;
  std::vector<PlannedTrial> trials_;  // Of the present batch.
  SweepTally tally_;
  std::set<std::string> outcomes_;  // Up to two chains. A failure has an empty one.
  std::size_t seeds_ = 0;
  std::int64_t done_ = 0;
  std::int64_t total_ = 0;
  std::size_t goldens_ = 0;
};

}  // namespace

Report sweep_program(const ProgramSweepOptions& own, const SweepOptions& options) {
  return ProgramSweep(own, options).run();
}

}  // namespace rwd

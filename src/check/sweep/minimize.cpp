#include "check/sweep/minimize.h"

#include <bit>

#include <fcntl.h>
#include <unistd.h>

#include "base/fail.h"
#include "base/text.h"
#include "check/process/process.h"
#include "check/process/temporary_folder.h"
#include "check/sweep/control.h"
#include "check/sweep/shrink.h"
#include "file/output_file.h"

namespace rwd {
namespace {

/// How a scenario fails: a reason, or "exit_N" of the user's command. Empty if it does not.
using FailureKind = std::string;

/// Returns its exit status.
Result<int> run_users_test(const std::string& test, const std::string& path, bool show_errors) {
  const File nothing(open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null");
  const int none = nothing.descriptor();
  // The path is quoted here, so quotes that the user put around it must go.
  std::string script = replace_all(replace_all(test, "'{}'", "{}"), "\"{}\"", "{}");
  script = replace_all(script, "{}", shell_word(path));
  RWD_LET(shell, launch({.arguments = {"sh", "-c", script},
                         .input = none,
                         .output = none,
                         .errors = show_errors ? STDERR_FILENO : none}));
  return wait_for(shell).status;
}

class Minimizer {
 public:
  Minimizer(const Scenario& scenario, const MinimizeOptions& options,
            const TemporaryFolder& scratch)
      : best_(expand_rules(scenario)),
        options_(options),
        how_(options.run),
        candidate_path_(scratch.path() + "/candidate.toml") {}

  Report run(const std::string& output) {
    const Facts before = sizes("from_");
    RWD_TRY(to_toml(best_));
    RWD_TRY(find_failure());
    RWD_TRY(focus_expectations());
    Result<> shrunk;
    for (bool smaller = true; smaller && shrunk; smaller = std::exchange(changed_, false))
      shrunk = shrink_once();

    RWD_LET(text, to_toml(best_));
    if (!shrunk) {
      RWD_TRY(write_text(output + ".partial", text));
      return within(fmt::format("the smallest failing scenario so far is in {}.partial", output),
                    shrunk.error());
    }
    RWD_TRY(write_text(output, text));
    Report report = Facts{{"failure", kind_}};
    if (options_.test.empty())
      report.facts.emplace_back("interleaving", name_of(how_.interleaving));
    append(report.facts, sizes(""));
    append(report.facts, before);
    report.facts.emplace_back("tests", tests_);
    if (is_unmet()) describe_control(report);
    if (rejected_ == unloadable_ && !options_.test.empty()) {
      report.notes.emplace_back(
          "warning: the command failed on every candidate, so its failure may have nothing to do "
          "with the scenario.");
    }
    if (options_.test.empty()) {
      report.facts.emplace_back(
          "reproduce", reproduce_command(options_.program, output, best_.seed, best_.ticks, how_));
    }
    return report;
  }

 private:
  [[nodiscard]] Facts sizes(const std::string& prefix) const {
    return {{prefix + "ticks", best_.ticks},
            {prefix + "bodies", best_.scene.bodies.size()},
            {prefix + "joints", best_.scene.joints.size()},
            {prefix + "inputs", best_.inputs.size()}};
  }

  Result<std::vector<TaskResult>> in_workers(std::size_t count, const Task& task) {
    std::vector<TaskResult> results;
    WorkerOptions workers = options_.workers;
    workers.progress = [this](std::int64_t, std::int64_t) {
      return options_.workers.progress(tests_, 0);
    };
    RWD_TRY(run_in_workers(
        count, task, [&](std::size_t, TaskResult result) { results.push_back(std::move(result)); },
        workers));
    return results;
  }

  /// Writing a candidate out also shows that it would load, so one that does not is never kept.
  Result<FailureKind> failure_of(const Scenario& candidate) {
    const Result<std::string> text = to_toml(candidate);
    if (!text) {
      ++unloadable_;
      return FailureKind();
    }
    ++tests_;
    if (options_.test.empty()) {
      RWD_LET(runs, in_workers(2, [&](std::size_t i, const Progress& alive) {
                return run_for_digests(candidate, i == 0 ? RunOptions() : how_, alive);
              }));
      const std::optional<RunFailure> failure = judge(runs[0], runs[1]);
      if (failure && !is_verdict(failure->error.reason)) return failure->error;
      failure_facts_ = failure ? failure->error.facts : Facts();
      return FailureKind(failure ? name_of(failure->error.reason) : "");
    }
    RWD_TRY(write_text(candidate_path_, *text));
    RWD_LET(runs, in_workers(1, [&](std::size_t, const Progress&) {
              const Result<int> status =
                  run_users_test(options_.test, candidate_path_, tests_ == 1);
              return status ? TaskResult{.answer = *status} : TaskResult{status.error()};
            }));
    const Report& ran = runs[0].report;
    if (ran.failure)
      return ran.failure->reason == Reason::Hang ? Result<FailureKind>("hang") : *ran.failure;
    return runs[0].answer == 0 ? "" : fmt::format("exit_{}", runs[0].answer);
  }

  Result<> find_failure() {
    const bool has_choice = options_.test.empty() && !options_.interleaving;
    for (const Interleaving interleaving :
         has_choice ? exact_interleavings()
                    : std::vector{options_.interleaving.value_or(Interleaving::Tight)}) {
      how_.interleaving = interleaving;
      RWD_LET(kind, failure_of(best_));
      if (kind == "exit_126" || kind == "exit_127") {
        return fail(Reason::Usage, "the shell cannot run {}. Check the program's name and path.",
                    quote(options_.test));
      }
      if (kind == "hang" && !options_.test.empty()) {
        return fail(Reason::Usage, "the test command did not end within {} s. Raise --timeout.",
                    options_.workers.timeout.count());
      }
      kind_ = kind;
      if (!kind_.empty()) return {};
    }
    const std::string what = !options_.test.empty() ? "the test command exits 0"
                             : has_choice           ? "every interleaving of `all` passes"
                                          : fmt::format("{} passes", name_of(how_.interleaving));
    return fail(Reason::NoFailure,
                "nothing fails to begin with: {} on this scenario, so there is nothing to shrink.",
                what);
  }

  [[nodiscard]] bool is_unmet() const { return kind_ == name_of(Reason::Unmet); }

  /// Only the expectation that failed stays. Another might not hold of what is left.
  Result<> focus_expectations() {
    if (!options_.test.empty()) return {};
    const std::string line = is_unmet() ? value_in(failure_facts_, "line") : "";
    std::erase_if(best_.expectations,
                  [&](const Expectation& one) { return std::to_string(one.line) != line; });
    if (!is_unmet()) return {};
    unmet_field_ = value_in(failure_facts_, "field");
    RWD_TRY(shrink_ticks());
    for (const Control& control : controls()) {
      RWD_LET(passed, passes(control.of(best_)));
      if (!passed) continue;
      control_ = control;
      break;
    }
    return {};
  }

  Result<bool> passes(const Scenario& scenario) {
    RWD_LET(runs, in_workers(1, [&](std::size_t, const Progress& alive) {
              return run_for_digests(scenario, {}, alive);
            }));
    return !runs[0].report.failure;
  }

  void describe_control(Report& report) const {
    report.facts.emplace_back("control", control_ ? control_->name : "none");
    if (control_) return;
    report.notes.emplace_back(
        "note: the expectation is also missed with finer steps and with no inputs, so nothing "
        "showed which bodies it needs in order to hold. The result may have lost those.");
  }

  Result<bool> fails_alike(const Scenario& candidate) {
    RWD_LET(kind, failure_of(candidate));
    if (kind != kind_ || (is_unmet() && value_in(failure_facts_, "field") != unmet_field_))
      return false;
    return control_ ? passes(control_->of(candidate)) : true;
  }

  Result<bool> keep_if_failing(Scenario candidate) {
    RWD_LET(fails, fails_alike(candidate));
    if (!fails) {
      ++rejected_;
      return false;
    }
    best_ = std::move(candidate);
    return changed_ = true;
  }

  Result<> shrink_ticks() {
    for (Tick passing = 0; passing + 1 < best_.ticks;) {
      const Tick middle = (passing + best_.ticks) / 2;
      RWD_LET(kept, keep_if_failing(with_ticks(best_, middle)));
      if (!kept) passing = middle;
    }
    return {};
  }

  /// Tries to remove the whole list, then halves, and so on down to single elements.
  Result<> shrink_list(const std::function<std::size_t()>& size,
                       Scenario (*without)(Scenario, std::size_t, std::size_t)) {
    for (std::size_t chunk = std::bit_ceil(size()); chunk > 0; chunk /= 2) {
      for (std::size_t first = 0; first < size();) {
        RWD_LET(kept, keep_if_failing(without(best_, first, std::min(first + chunk, size()))));
        if (!kept) first += chunk;
      }
    }
    return {};
  }

  Result<> shrink_once() {
    RWD_TRY(shrink_ticks());
    if (std::optional<Scenario> later = from_last_switch(best_))
      RWD_TRY(keep_if_failing(*std::move(later)));
    RWD_TRY(shrink_list([this] { return best_.inputs.size(); }, without_inputs));
    RWD_TRY(shrink_list([this] { return best_.scene.bodies.size(); }, without_bodies));
    RWD_TRY(shrink_list([this] { return best_.scene.joints.size(); }, without_joints));
    return shrink_list([this] { return count_fixtures(best_); }, without_fixtures);
  }

  Scenario best_;
  const MinimizeOptions& options_;
  RunOptions how_;
  std::string candidate_path_;
  FailureKind kind_;
  Facts failure_facts_;  // Of the last candidate that was run.
  std::string unmet_field_;
  std::optional<Control> control_;
  std::int64_t tests_ = 0;
  std::int64_t unloadable_ = 0;
  std::int64_t rejected_ = 0;  // The unloadable included.
  bool changed_ = false;
};

}  // namespace

Report minimize(const Scenario& scenario, const std::string& output,
                const MinimizeOptions& options) {
  if (!options.test.empty() && options.test.find("{}") == std::string::npos) {
    return fail(Reason::Usage,
                "--test needs {{}} where the scenario's path goes, as in 'rewind-cli eval {{}}'.");
  }
  // An unwritable path should show now, not after the work.
  {
    RWD_LET(probe, OutputFile::create(output));
    probe.discard();
  }
  RWD_LET(scratch, TemporaryFolder::create());
  return Minimizer(scenario, options, scratch).run(output);
}

}  // namespace rwd

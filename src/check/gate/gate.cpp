#include "check/gate/gate.h"

#include <cstdlib>

#include "base/text.h"
#include "check/process/temporary_folder.h"
#include "check/recordings/record.h"
#include "check/recordings/replay.h"
#include "check/scenario_run/expectations.h"
#include "check/sweep/judge_runs.h"

namespace rwd {
namespace {

Result<Scenario> load_whole(const std::string& file) {
  RWD_LET(scenario, load_scenario(file));
  RWD_TRY(check_expectations_are_reached(scenario));
  return std::move(scenario);
}

Report check_scenario(const std::string& file, EvalOptions options, const Progress& alive) {
  RWD_LET(scenario, load_whole(file));
  options.workers.progress = alive;
  Report report = evaluate(scenario, options);
  std::ranges::copy(scenario.notes, std::back_inserter(report.notes));
  return report;
}

Report check_golden(const GateCheck& check, const std::string& fresh, const Progress& alive) {
  RWD_LET(scenario, load_whole(check.scenario));
  const Report recorded =
      record(scenario, fresh,
             {.keyframe_interval = 0, .progress = alive, .lifetime = Lifetime::Temporary});
  if (recorded.failure) return *recorded.failure;
  return judge_runs({check.file, {check.file}}, {"the new run", {fresh}}, {.progress = alive}, {});
}

Error lost_golden(const GateCheck& check) {
  return with_facts(fail(Reason::NoGolden,
                         "it has no scenario beside it, and {} has no golden. If the scenario was "
                         "renamed, rename this file too. If not, record a golden for the scenario.",
                         check.scenario),
                    {{"scenario", check.scenario}});
}

/// A file may replay exactly, and yet be of a run that crashed or was cut short.
void refuse_unsound_run(Report& report) {
  for (const char* key : {"stopped", "stopped_a", "signal"}) {
    if (report.failure || value_in(report.facts, key).empty()) continue;
    report.failure =
        fail(Reason::StoppedEarly, "the run in this recording did not end well ({}={}).", key,
             value_in(report.facts, key));
  }
}

Report run_check(const GateCheck& check, const std::string& scratch, const GateOptions& options,
                 const Progress& alive) {
  // The check may be killed, and then what it has made goes with the gate's own folder.
  setenv("TMPDIR", scratch.c_str(), 1);
  Report report =
      check.kind == GateCheck::Kind::Recording
          ? replay(check.file, {.jobs = options.jobs, .progress = alive})
      : check.kind == GateCheck::Kind::Scenario ? check_scenario(check.file, options.eval, alive)
      : check.kind == GateCheck::Kind::Golden   ? check_golden(check, scratch + "/new.rwd", alive)
                                                : lost_golden(check);
  refuse_unsound_run(report);
  for (const std::string& note : report.notes) {
    if (report.failure) {
      report.failure->message += '\n' + note;
    } else {
      options.tell(note);
    }
  }
  return report;
}

Finding finding_of(const GateCheck& check, TaskResult result, const std::string& program) {
  Finding finding{.what = check.kind == GateCheck::Kind::Recording  ? "recording"
                          : check.kind == GateCheck::Kind::Scenario ? "scenario"
                                                                    : "golden",
                  .facts = std::move(result.report.facts),
                  .failure = std::move(result.report.failure),
                  .seconds = result.seconds};
  std::optional<Error>& failure = finding.failure;
  if (failure && !failure->message.starts_with(check.file)) failure = within(check.file, *failure);
  if (failure && failure->reason == Reason::Fingerprint && !check.scenario.empty()) {
    const std::string command =
        fmt::format("{} record {} --keyframe-interval 0 -o {}", shell_word(program),
                    shell_word(check.scenario), shell_word(check.file));
    finding.what = "golden_fingerprint";
    finding.facts.emplace_back("rerecord", command);
    failure->message += fmt::format(
        "\nThis golden has another fingerprint. To make this machine the reference, run:\n  {}",
        command);
  }
  finding.facts.emplace_back("file", check.file);
  return finding;
}

std::size_t count_failures(std::span<const Finding> findings, std::optional<Reason> reason = {}) {
  return static_cast<std::size_t>(std::ranges::count_if(findings, [&](const Finding& finding) {
    return finding.failure && finding.failure->reason == reason.value_or(finding.failure->reason);
  }));
}

}  // namespace

Facts gate_counts(std::span<const GateCheck> checks, std::span<const Finding> findings) {
  const auto count = [&](GateCheck::Kind kind) {
    return std::ranges::count(checks.first(findings.size()), kind, &GateCheck::kind);
  };
  Facts counts{{"recordings", count(GateCheck::Kind::Recording)},
               {"scenarios", count(GateCheck::Kind::Scenario)},
               {"goldens", count(GateCheck::Kind::Golden)},
               {"checks", findings.size()},
               {"failed", count_failures(findings)},
               {"fingerprint", count_failures(findings, Reason::Fingerprint)}};
  const auto unsimulated = std::ranges::count_if(findings, [](const Finding& finding) {
    return value_in(finding.facts, "simulated") == "false";
  });
  if (unsimulated > 0) counts.emplace_back("unsimulated", unsimulated);
  return counts;
}

Report gate(const std::string& folder, const GateOptions& options) {
  // A path that starts with a dash would be taken for an option in the commands that are offered.
  RWD_LET(checks, plan_gate(folder.starts_with('-') ? "./" + folder : folder));
  RWD_LET(scratch, TemporaryFolder::create());
  Report report;
  Result<> heard;
  const Task task = [&](std::size_t i, const Progress& alive) {
    const Progress busy = [&](Tick, Tick) { return alive(no_tick, 0); };
    static_cast<void>(busy(0, 0));
    return TaskResult{run_check(checks[i], scratch.path(), options, busy)};
  };
  const auto take = [&](std::size_t i, TaskResult result) {
    report.findings.push_back(finding_of(checks[i], std::move(result), options.program));
    if (heard) heard = options.checked(checks[i], report.findings.back());
  };
  const Progress progress = [&](Tick done, Tick total) {
    return heard ? options.progress(done, total) : heard;
  };
  const Result<> ran = run_in_workers(
      checks.size(), task, take, {.timeout = options.eval.workers.timeout, .progress = progress});

  report.facts = gate_counts(checks, report.findings);
  const std::size_t failed = count_failures(report.findings);
  if (!ran) {
    report.failure = ran.error();
  } else if (failed > 0) {
    const bool are_all_foreign = failed == count_failures(report.findings, Reason::Fingerprint);
    report.failure = fail(are_all_foreign ? Reason::Fingerprint : Reason::Failed,
                          "{} of {} checks failed.", failed, checks.size());
  }
  return report;
}

}  // namespace rwd

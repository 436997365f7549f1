#include "check/sweep/judge_runs.h"

#include "base/text.h"
#include "check/recordings/open_run.h"
#include "check/sweep/failure_report.h"
#include "check/sweep/run_diff.h"
#include "file/framing.h"
#include "log/log_run.h"

namespace rwd {
namespace {

Result<RunFiles> keep_run(const JudgedRun& run, const std::string& stem) {
  if (!run.printed.empty()) RWD_TRY(copy_whole(run.printed, stem + ".printed.txt"));
  return store_run(run.files, stem);
}

/// The run's own files are temporary, so a message must name something else.
void rename_files(std::string& message, const JudgedRun& run, const RunFiles& kept) {
  for (std::size_t i = 0; i < run.files.size() && !run.printed.empty(); ++i)
    message =
        replace_all(message, run.files[i], i < kept.size() ? kept[i] : "{out} of " + run.name);
}

/// A crash has no tick, but the log that it has cut short has a last one.
void add_end_of_log(const JudgedRun& failed, const LogOptions& options, Error& failure) {
  if (failed.files.empty()) return;
  const Result<std::unique_ptr<Run>> run = open_run(failed.files[0], options);
  if (!run || (*run)->log() == nullptr || (*run)->is_text() || !(*run)->log()->form().has_ticks)
    return;
  for (auto link = (*run)->next(); link && *link;) link = (*run)->next();
  const std::optional<Tick> last = (*run)->log()->notes().last_tick;
  if (!last) return;
  failure.message += fmt::format(
      "\nThe last tick in its log is {}. It may have got further, unless it flushes the log each "
      "tick.",
      *last);
  failure.facts.emplace_back("last_tick", *last);
}

/// The failure of a run that did not end well, with the divergence that may have led to it.
RunDifference explain_failed_run(const JudgedRun& reference, const JudgedRun& run,
                                 const DiffOptions& options) {
  Error failure = reference.failure ? within(reference.name, *reference.failure) : *run.failure;
  add_end_of_log(reference.failure ? reference : run, options.logs, failure);
  std::optional<RunDifference> found = find_early_divergence(reference.files, run.files, options);
  if (!found) return {failure};
  const Error& divergence = *found->report.failure;
  failure.message += fmt::format(
      "\nBefore that{} {}",
      divergence.reason == Reason::Diverged ? ", the runs had diverged:" : ":", divergence.message);
  if (const std::optional<Tick> tick = parse_integer(value_in(divergence.facts, "tick")))
    failure.facts.emplace_back("diverged_tick", *tick);
  // The keys of a NaN are those of a divergence too, and must not be mixed with them.
  if (value_in(failure.facts, "tick").empty()) {
    std::erase_if(failure.facts, [](const Fact& fact) { return fact.key == "world"; });
    append(failure.facts, divergence.facts);
  }
  return {failure, found->worlds};
}

Result<> keep_failure(const JudgedRun& reference, const JudgedRun& run, RunDifference& found,
                      const FailureFiles& keep, const DiffOptions& options) {
  auto& [report, worlds] = found;
  Error& failure = *report.failure;
  const std::string& stem = keep.stem;
  RWD_LET(a, keep_run(reference, stem + ".reference"));
  RWD_LET(b, keep_run(run, stem));
  rename_files(failure.message, reference, a);
  rename_files(failure.message, run, b);
  Summary summary = keep.summary(failure.reason);
  summary.failure = failure;

  const auto failed_world =
      static_cast<std::size_t>(parse_integer(value_in(failure.facts, "world")).value_or(1) - 1);
  const auto file = [](const RunFiles& files, std::size_t world) {
    return world < files.size() ? files[world] : "";
  };
  const std::string file_a = file(a, worlds ? worlds->a : failed_world);
  const std::string file_b = file(b, worlds ? worlds->b : failed_world);

  const bool is_pair = worlds && is_verdict(failure.reason);
  const std::string& shown = is_pair || reference.failure ? file_a : file_b;
  Result<> written = write_failure_report(
      stem, {summary, failure, &report, shown, is_pair ? file_b : ""}, options);
  if (!file_b.empty())
    report.facts.emplace_back(is_recording(file_b) ? "recording" : "log", file_b);
  return written;
}

}  // namespace

Report judge_runs(const JudgedRun& reference, const JudgedRun& run, DiffOptions options,
                  const FailureFiles& keep) {
  options.names = {reference.name, run.name};
  options.every_tick = true;
  RunDifference found = reference.failure || run.failure
                            ? explain_failed_run(reference, run, options)
                            : diff_runs(reference.files, run.files, options);
  if (!found.report.failure) return found.report;
  std::string& message = found.report.failure->message;
  if (!keep.stem.empty()) {
    if (const Result<> kept = keep_failure(reference, run, found, keep, options); !kept)
      message += "\nNot all of its files could be kept: " + kept.error().message;
  }
  rename_files(message, reference, {});
  rename_files(message, run, {});
  return found.report;
}

}  // namespace rwd

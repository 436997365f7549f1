#include "verify/sweep/program_judge.h"

#include "record/format/framing.h"
#include "record/format/output_file.h"
#include "snapshot/base/text.h"
#include "verify/present/print.h"
#include "verify/sweep/sweep.h"
#include "verify/view/view.h"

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

Result<> keep_failure(const JudgedRun& reference, const JudgedRun& run, RunDifference& found,
                      const std::string& stem, const Progress& alive) {
  auto& [report, world] = found;
  RWD_LET(a, keep_run(reference, stem + ".reference"));
  RWD_LET(b, keep_run(run, stem));
  rename_files(report.failure->message, reference, a);
  rename_files(report.failure->message, run, b);
  RWD_TRY(
      write_text(stem + ".diff.txt", report.failure->message + '\n' + to_lines("diff", report)));
  if (world >= b.size()) return {};
  report.facts.emplace_back(is_recording(b[world]) ? "recording" : "log", b[world]);
  if (!is_recording(b[world])) return {};
  const bool is_pair = !reference.failure && !run.failure && is_recording(a[world]);
  const Report page = write_view(
      is_pair ? a[world] : b[world], stem + ".html",
      {.against = is_pair ? b[world] : "", .around = ticks_around_failure, .progress = alive});
  return page.failure ? *page.failure : Result<>();
}

}  // namespace

Report judge_runs(const JudgedRun& reference, const JudgedRun& run, DiffOptions options,
                  const std::string& stem) {
  options.names = {reference.name, run.name};
  options.every_tick = true;
  RunDifference found = reference.failure
                            ? RunDifference{within(reference.name, *reference.failure)}
                        : run.failure ? RunDifference{*run.failure}
                                      : diff_runs(reference.files, run.files, options);
  if (!found.report.failure) return found.report;
  std::string& message = found.report.failure->message;
  if (!stem.empty()) {
    if (const Result<> kept = keep_failure(reference, run, found, stem, options.progress); !kept)
      message += "\nNot all of its files could be kept: " + kept.error().message;
  }
  rename_files(message, reference, {});
  rename_files(message, run, {});
  return found.report;
}

}  // namespace rwd

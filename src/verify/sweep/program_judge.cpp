#include "verify/sweep/program_judge.h"

#include "record/format/framing.h"
#include "record/format/output_file.h"
#include "snapshot/base/text.h"
#include "verify/present/print.h"
#include "verify/sweep/sweep.h"
#include "verify/view/log_view.h"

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
                      const FailureFiles& keep, const DiffOptions& options) {
  auto& [report, world] = found;
  const std::string& stem = keep.stem;
  RWD_LET(a, keep_run(reference, stem + ".reference"));
  RWD_LET(b, keep_run(run, stem));
  rename_files(report.failure->message, reference, a);
  rename_files(report.failure->message, run, b);
  ViewOptions view{.around = ticks_around_failure,
                   .diff = options,
                   .story = keep.story(report.failure->reason),
                   .progress = options.progress};
  RWD_TRY(
      write_text(stem + ".diff.txt", view.story.text(*report.failure) + to_lines("diff", report)));
  if (world < b.size())
    report.facts.emplace_back(is_recording(b[world]) ? "recording" : "log", b[world]);
  const bool is_pair = !reference.failure && !run.failure && is_verdict(report.failure->reason);
  if (is_pair) view.against = b[world];
  view.story.failure = report.failure;
  const RunFiles& shown = is_pair || reference.failure ? a : b;
  const bool has_runs = world < shown.size() && (is_pair || is_recording(shown[world]));
  const std::string path = has_runs ? shown[world] : "";
  const Report page = (path.empty() ? write_log_view : write_view)(path, stem + ".html", view);
  return page.failure ? within("the page", *page.failure) : Result<>();
}

}  // namespace

Report judge_runs(const JudgedRun& reference, const JudgedRun& run, DiffOptions options,
                  const FailureFiles& keep) {
  options.names = {reference.name, run.name};
  options.every_tick = true;
  RunDifference found = reference.failure
                            ? RunDifference{within(reference.name, *reference.failure)}
                        : run.failure ? RunDifference{*run.failure}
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

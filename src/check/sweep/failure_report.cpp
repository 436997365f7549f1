#include "check/sweep/failure_report.h"

#include "check/present/print.h"
#include "check/sweep/sweep.h"
#include "file/framing.h"
#include "file/output_file.h"

namespace rwd {

Result<> write_failure_report(const std::string& stem, const FailureReport& report,
                              const DiffOptions& options) {
  RWD_TRY(write_text(stem + ".diff.txt",
                     report.summary.text(report.failure) +
                         (report.diff != nullptr ? to_lines("diff", *report.diff) : "")));
  const ViewOptions view{.against = report.against,
                         .around = ticks_around_failure,
                         .diff = options,
                         .summary = report.summary,
                         .progress = options.progress};
  const std::string path = stem + ".html";
  std::optional<Error> failure = write_view(report.run, path, view).failure;
  // A program that has failed may have left no run, or a log with nothing to draw.
  if (failure && failure->reason != Reason::Interrupted && report.against.empty() &&
      !is_recording(report.run)) {
    const Result<> written = write_summary_view(path, report.summary);
    failure = written ? std::nullopt : std::optional(written.error());
  }
  return failure ? within("the page", *failure) : Result<>();
}

}  // namespace rwd

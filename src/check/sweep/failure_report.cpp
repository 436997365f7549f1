#include "check/sweep/failure_report.h"

#include "check/present/print.h"
#include "check/sweep/sweep.h"
#include "check/view/log_view.h"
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
  const Report page = !report.against.empty() || is_recording(report.run)
                          ? write_view(report.run, stem + ".html", view)
                          : write_log_view("", stem + ".html", view);
  return page.failure ? within("the page", *page.failure) : Result<>();
}

}  // namespace rwd

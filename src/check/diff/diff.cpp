#include "check/diff/diff.h"

#include "file/framing.h"
#include "check/diff/log_diff.h"
#include "log/log_run.h"
#include "check/diff/world_diff.h"
#include "check/diff/text_diff.h"
#include "check/recordings/info.h"

namespace rwd {
namespace {

void describe_side(const Recording& side, const std::string& suffix, Report& report) {
  const Index& index = side.index();
  append(report.facts, incomplete_facts(index, suffix));
  if (index.restores == 0) return;
  report.facts.emplace_back("restores" + suffix, index.restores);
  if (side.header().ring) {
    report.notes.push_back(
        fmt::format("note: the ring of {} was reset while it was recorded.", side.path()));
    return;
  }
  report.notes.push_back(fmt::format(
      "warning: Rewind restored the world of {} while it was recorded, so steps that were "
      "simulated again count as new ticks, and peers that are in sync can differ. If the game "
      "rolls back, record its ring: rwd::Recorder(ring, path).",
      side.path()));
}

DiffReport diff_by_kind(Run& a, Run& b, const DiffOptions& options) {
  if (a.log() == nullptr && b.log() == nullptr) return diff_recordings(a, b, options);
  if (!a.is_text() && !b.is_text()) return diff_logs(a, b, options);
  if (a.log() != nullptr && b.log() != nullptr)
    return diff_text(a.log()->lines(), b.log()->lines(), options);
  return fail(Reason::BadInput,
              "{}: it is in no known form, so it can only be compared with other text. Say where "
              "its ticks and values are with --pattern.",
              (a.is_text() ? a : b).path());
}

}  // namespace

DiffReport diff(Run& a, Run& b, const DiffOptions& options) {
  DiffReport report = diff_by_kind(a, b, options);
  if (report.failure && !is_verdict(report.failure->reason)) return report;
  if (a.recording() != nullptr) describe_side(*a.recording(), "_a", report);
  if (b.recording() != nullptr) describe_side(*b.recording(), "_b", report);
  return report;
}

DiffReport diff(const std::string& path_a, const std::string& path_b, const DiffOptions& options) {
  RWD_LET(a, Run::open(path_a, options.logs));
  RWD_LET(b, Run::open(path_b, options.logs));
  if (is_snapshot(path_a) != is_snapshot(path_b)) {
    return fail(Reason::Usage,
                "{} is a snapshot, which has no tick, so it can only be compared with another.",
                is_snapshot(path_a) ? path_a : path_b);
  }
  return diff(*a, *b, options);
}

}  // namespace rwd

#include "check/diff/diff.h"

#include <fmt/format.h>

#include "check/diff/log_diff.h"
#include "check/diff/text_diff.h"
#include "check/diff/world_diff.h"
#include "check/recordings/open_run.h"
#include "log/log_run.h"

namespace rwd {
namespace {

void describe_side(const WorldRun& side, const std::string& suffix, Report& report) {
  const Index& index = side.ticks().index();
  append(report.facts, incomplete_facts(index, suffix));
  if (index.restores == 0) return;
  report.facts.emplace_back("restores" + suffix, index.restores);
  if (side.about().is_ring) {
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

bool is_snapshot_run(Run& run) {
  return run.world() != nullptr && run.world()->about().is_snapshot;
}

DiffReport diff_by_kind(Run& a, Run& b, const DiffOptions& options) {
  if (a.log() == nullptr && b.log() == nullptr) return diff_worlds(*a.world(), *b.world(), options);
  if (!a.is_text() && !b.is_text()) return diff_logs(a, b, options);
  if (a.log() != nullptr && b.log() != nullptr)
    return diff_text(a.log()->lines(), b.log()->lines(), options);
  return fail(Reason::BadInput,
              "{}: it is in no known form, so it can only be compared with other text. Say where "
              "its ticks and values are with --pattern.",
              (a.is_text() ? a : b).path());
}

}  // namespace

Facts DiffOptions::filters() const {
  Facts facts = filter.facts();
  if (!logs.ignored_fields.empty())
    facts.emplace_back("ignore-fields", fmt::to_string(fmt::join(logs.ignored_fields, ",")));
  return facts;
}

DiffReport diff(Run& a, Run& b, const DiffOptions& options) {
  if (is_snapshot_run(a) != is_snapshot_run(b)) {
    return fail(Reason::Usage,
                "{} is a snapshot, which has no tick, so it can only be compared with another.",
                (is_snapshot_run(a) ? a : b).path());
  }
  DiffReport report = diff_by_kind(a, b, options);
  if (report.failure && !is_verdict(report.failure->reason)) return report;
  if (a.world() != nullptr) describe_side(*a.world(), "_a", report);
  if (b.world() != nullptr) describe_side(*b.world(), "_b", report);
  return report;
}

DiffReport diff(const std::string& path_a, const std::string& path_b, const DiffOptions& options) {
  RWD_LET(a, open_run(path_a, options.logs));
  RWD_LET(b, open_run(path_b, options.logs));
  return diff(*a, *b, options);
}

}  // namespace rwd

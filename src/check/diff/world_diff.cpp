#include "check/diff/world_diff.h"

#include "file/framing.h"
#include "box2d2/tape/fingerprint.h"
#include "box2d2/replay/other_build.h"
#include "base/fail.h"
#include "base/text.h"
#include "check/diff/agreement.h"
#include "check/diff/filtered_digests.h"
#include "box2d2/cause/replayed_causes.h"
#include "run/compare/value_table.h"

namespace rwd {
namespace {

Result<TickVerdict> compare_recorded(const RunTick& a, const RunTick& b,
                                     std::optional<FilteredDigests>& filtered) {
  // Two peers share only the digest in list order.
  std::array digests = a.hashes && b.hashes
                           ? std::array{a.hashes->poses, b.hashes->poses}
                           : std::array{a.digest_beside(b.digest), b.digest_beside(a.digest)};
  if (filtered) {
    RWD_LET(of_some_bodies, filtered->at(a.tick));
    digests = of_some_bodies;
  }
  const bool blobs_differ = a.hashes && b.hashes && a.hashes->blob != b.hashes->blob;
  return TickVerdict{digests, digests[0] != digests[1] || blobs_differ, blobs_differ};
}

class RecordingDiff {
 public:
  RecordingDiff(Run& a, Run& b, const DiffOptions& options)
      : a_(a),
        b_(b),
        options_(options),
        names_(options.names_of(a.path(), b.path())),
        // Snapshots are dumped because their checksums differ, and those cover hidden state.
        strict_(options.strict || is_snapshot(a.path())),
        runs_(*a.recording(), *b.recording(), options.filter) {}

  DiffReport run() {
    RWD_TRY(read());
    const std::optional<Agreement::End>& end = agreement_.end;
    if (strict_ || !end || !poses_differ() || is_guess(end->tick)) {
      const Tick last = !end ? agreement_.last_tick : poses_differ() ? end->tick - 1 : end->tick;
      RWD_LET(found, find_hidden_tick(runs_, last, options_.progress));
      hidden_tick_ = found.tick;
      unjudged_tick_ = found.unjudged;
    }
    if (strict_ && hidden_tick_ && (!end || *hidden_tick_ < end->tick)) {
      RWD_TRY(fail_at(*hidden_tick_, count_common_ticks_before(*hidden_tick_)));
      add_when_visible();
    } else if (end) {
      RWD_TRY(fail_at(end->tick, agreement_.count));
      const auto [digest_a, digest_b] = end->verdict.digests;
      append(report_.facts, {{"digest_a", hex_text(digest_a)}, {"digest_b", hex_text(digest_b)}});
    } else {
      agree();
    }
    append(report_.facts, options_.filter.facts());
    doubt_guesses();
    compare_origins(*a_.recording(), *b_.recording());
    return std::move(report_);
  }

 private:
  Result<> read() {
    const LogOptions& logs = options_.logs;
    if (options_.tolerance || logs.rollback || !logs.patterns.empty() ||
        !logs.ignored_fields.empty()) {
      return fail(Reason::Usage,
                  "--pattern, --tolerance, --ignore-fields and --rollback are for logs, and these "
                  "are recordings.");
    }
    std::optional<FilteredDigests> filtered;
    if (!options_.filter.is_empty()) filtered.emplace(runs_, options_.filter);
    const CompareTick compare = [&](const RunTick& a, const RunTick& b) {
      return compare_recorded(a, b, filtered);
    };
    RWD_LET(agreement, read_while_equal(a_, b_, compare, options_.progress));
    agreement_ = agreement;
    RWD_TRY(agreement.check_overlap(a_, b_));
    return filtered ? filtered->check_filter(!agreement.end, options_.progress) : Result<>();
  }

  [[nodiscard]] bool poses_differ() const {
    return agreement_.end &&
           agreement_.end->verdict.digests[0] != agreement_.end->verdict.digests[1];
  }

  [[nodiscard]] bool is_guess(Tick tick) const {
    return a_.recording()->is_unconfirmed(tick) || b_.recording()->is_unconfirmed(tick);
  }

  [[nodiscard]] Tick count_common_ticks_before(Tick end) const {
    Tick count = 0;
    for (Tick tick = agreement_.first_tick; tick < end; tick = runs_.common_tick_from(tick + 1))
      ++count;
    return count;
  }

  /// For a failure in hidden state.
  void add_when_visible() {
    Error& failure = *report_.failure;
    const std::optional<Agreement::End>& end = agreement_.end;
    if (!end) {
      failure.facts.emplace_back("visible_tick", "none");
      failure.message +=
          "\nAll poses agree to the end. --no-strict compares only what can be seen.";
      return;
    }
    failure.facts.emplace_back("visible_tick", end->tick);
    failure.message += fmt::format(
        "\nA difference can first be seen at tick {}, which --no-strict explains.", end->tick);
    std::vector<Facts> rows;
    std::set<std::string> bodies;
    for (const Difference& difference : runs_.pose_differences_at(end->tick))
      bodies.insert(value_in(rows.emplace_back(difference.facts()), "body"));
    if (!rows.empty()) failure.message += value_table(end->tick, bodies.size(), rows);
  }

  void agree() {
    report_.facts = agreement_.facts();
    if (hidden_tick_) {
      report_.facts.emplace_back("hidden_tick", *hidden_tick_);
      const std::optional<Difference> hidden = runs_.likeliest_difference_at(*hidden_tick_);
      report_.notes.push_back(
          fmt::format("note: the poses agree, but hidden state differs at tick {}{}.",
                      *hidden_tick_, hidden ? ", in " + hidden->text() : ""));
    }
    if (const Result<> checked = agreement_.check_ticks(names_, options_, options_.every_tick);
        !checked)
      report_.failure = checked.error();
    if (strict_ && unjudged_tick_ && !report_.failure) {
      report_.failure = with_facts(
          fail(Reason::NoEvidence,
               "{} and {} agree in all that can be seen. Their hidden state at tick {} takes a "
               "replay, and they do not both replay here. --no-strict leaves it out.",
               names_[0], names_[1], *unjudged_tick_),
          {{"tick", *unjudged_tick_}});
    }
  }

  Result<> fail_at(Tick tick, Tick equal_ticks) {
    report_.facts.emplace_back("compared", equal_ticks + 1);
    Error& failure =
        report_.failure.emplace(fail(Reason::Diverged, "{} (a) and {} (b) first differ at tick {}.",
                                     names_[0], names_[1], tick));
    failure.facts.emplace_back("tick", tick);
    failed_at_ = tick;
    const bool is_end = agreement_.end && agreement_.end->tick == tick;
    const bool only_in_blob = is_end && !poses_differ();
    if (const std::optional<std::string> obstacle = why_not_replayed()) {
      failure.facts.emplace_back("cause", name_of(only_in_blob ? Cause::Blob : Cause::Unknown));
      failure.message += *obstacle;
      return {};
    }
    RWD_LET(divergence, only_in_blob ? blob_divergence(tick) : find_divergence(runs_, tick));
    if (is_end && agreement_.end->verdict.blobs_differ) {
      RWD_LET(blob_a, runs_.a.ticks().blob_at(tick));
      RWD_LET(blob_b, runs_.b.ticks().blob_at(tick));
      divergence.blob = blob_difference(as_bytes(blob_a), as_bytes(blob_b));
      if (!divergence.blob)
        return fail(Reason::Damaged, "the blobs of tick {} do not match their hashes", tick);
    }
    append(failure.facts, facts_of(divergence));
    failure.message += explain(divergence, runs_.is_filtered());
    for (const Run* side : {&a_, &b_}) {
      if (const Fingerprint& made_on = side->recording()->header().fingerprint;
          !is_own_build(made_on))
        report_.notes.push_back(fmt::format("warning: {} may not replay here.{}", side->path(),
                                            advice_on_build(made_on)));
    }
    report_.divergence = std::move(divergence);
    return {};
  }

  Result<Divergence> blob_divergence(Tick tick) {
    return Divergence{
        .tick = tick,
        .cause = Cause::Blob,
        .hidden_tick = hidden_tick_,
        .hidden = hidden_tick_ ? runs_.likeliest_difference_at(*hidden_tick_) : std::nullopt};
  }

  /// Finding a cause takes a replay of both sides.
  [[nodiscard]] std::optional<std::string> why_not_replayed() const {
    for (const Run* side : {&a_, &b_}) {
      if (const Result<>& playable = side->recording()->playable(); !playable)
        return " No body or field can be named.\n" + playable.error().message;
    }
    return std::nullopt;
  }

  /// Peers that are in sync guess different inputs for the ticks that are still in their windows.
  void doubt_guesses() {
    if (!failed_at_) return;
    const Tick first = std::min(*failed_at_, hidden_tick_.value_or(*failed_at_));
    for (const std::size_t side : {0, 1}) {
      const Recording* recording = (side == 0 ? a_ : b_).recording();
      if (!recording->is_unconfirmed(first)) continue;
      report_.failure->reason = Reason::Unconfirmed;
      report_.failure->message += fmt::format(
          "\nThat need be no desync: tick {} of {} was written while a rollback could still have "
          "changed it. To leave out such guesses, end the recording with "
          "close(last_confirmed_tick).",
          first, names_.at(side));
    }
  }

  void compare_origins(const Recording& a, const Recording& b) {
    if (report_.failure && a.header().ring != b.header().ring) {
      report_.notes.push_back(
          fmt::format("note: a tick of {} is one update of a ring, and one of {} is not.",
                      (a.header().ring ? a : b).path(), (a.header().ring ? b : a).path()));
    }
    const Tick tick = std::ranges::min(agreement_.last_read);
    const std::string differences =
        fingerprint_differences(fingerprint_at(a.header(), tick), fingerprint_at(b.header(), tick));
    if (differences.empty()) return;
    report_.notes.push_back(fmt::format("warning: the two fingerprints differ ({}).", differences));
    if (report_.failure && report_.failure->reason == Reason::Diverged)
      report_.failure->reason = Reason::Fingerprint;
  }

  Run& a_;
  Run& b_;
  const DiffOptions& options_;
  std::array<std::string, 2> names_;
  bool strict_;
  RunPair runs_;
  Agreement agreement_;
  std::optional<Tick> hidden_tick_;
  std::optional<Tick> unjudged_tick_;
  std::optional<Tick> failed_at_;
  DiffReport report_;
};

}  // namespace

DiffReport diff_recordings(Run& a, Run& b, const DiffOptions& options) {
  return RecordingDiff(a, b, options).run();
}

}  // namespace rwd

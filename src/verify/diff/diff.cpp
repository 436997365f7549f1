#include "verify/diff/diff.h"

#include "record/tape/fingerprint.h"
#include "simulate/reader/other_build.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"
#include "verify/diff/agreement.h"
#include "verify/diff/filtered_digests.h"
#include "verify/diff/hidden.h"
#include "verify/diff/log_comparison.h"
#include "verify/recordings/info.h"

namespace rwd {
namespace {

Result<TickVerdict> compare_recorded(const Link& a, const Link& b,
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

class Comparison {
 public:
  Comparison(Chain& a, Chain& b, const DiffOptions& options, bool strict)
      : a_(a), b_(b), options_(options), strict_(strict) {
    if (a.recording() != nullptr && b.recording() != nullptr) {
      runs_.emplace(*a.recording(), *b.recording(), options.filter);
    } else {
      logs_.emplace(a, b, options.filter, options.tolerance);
    }
  }

  DiffReport run() {
    RWD_TRY(read());
    const std::optional<Agreement::End>& end = agreement_.end;
    if (runs_ && (strict_ || !end || !poses_differ() || is_guess(end->tick))) {
      const Tick last = !end ? agreement_.last_tick : poses_differ() ? end->tick - 1 : end->tick;
      RWD_LET(tick, find_hidden_tick(*runs_, last, options_.progress));
      hidden_tick_ = tick;
    }
    if (strict_ && hidden_tick_ && (!end || *hidden_tick_ < end->tick)) {
      RWD_TRY(fail_at(*hidden_tick_, count_common_ticks_before(*hidden_tick_)));
    } else if (end) {
      RWD_TRY(fail_at(end->tick, agreement_.count));
      const auto [digest_a, digest_b] = end->verdict.digests;
      if (runs_)
        append(report_.facts, {{"digest_a", hex_text(digest_a)}, {"digest_b", hex_text(digest_b)}});
    } else {
      agree();
    }
    if (logs_) logs_->describe(report_);
    if (logs_ && agreement_.unpaired > 0)
      report_.facts.emplace_back("unpaired", agreement_.unpaired);
    append(report_.facts, options_.filter.facts());
    describe_side(a_, "_a");
    describe_side(b_, "_b");
    doubt_guesses();
    if (runs_) compare_origins(*a_.recording(), *b_.recording());
    if (strict_ && !runs_)
      report_.notes.emplace_back("note: --strict finds no hidden state in a log.");
    return std::move(report_);
  }

 private:
  Result<> read() {
    if (runs_ && (options_.tolerance || !options_.pattern.empty()))
      return fail(Reason::Usage,
                  "--pattern and --tolerance are for logs, and these are recordings.");
    std::optional<FilteredDigests> filtered;
    if (runs_ && !options_.filter.is_empty()) filtered.emplace(*runs_, options_.filter);
    const CompareTick compare = [&](const Link& a, const Link& b) {
      return logs_ ? logs_->compare(a, b) : compare_recorded(a, b, filtered);
    };
    RWD_LET(agreement, read_while_equal(a_, b_, compare, options_.progress));
    agreement_ = agreement;
    if (agreement.count == 0 && !agreement.end) {
      return fail(Reason::BadInput,
                  "{} (up to tick {}) and {} (up to tick {}) have no tick in common, so nothing "
                  "can be compared.",
                  a_.path(), agreement.last_read[0], b_.path(), agreement.last_read[1]);
    }
    if (logs_ && !agreement.end) return logs_->check_agreement();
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
    for (Tick tick = agreement_.first_tick; tick < end; tick = runs_->common_tick_from(tick + 1))
      ++count;
    return count;
  }

  void agree() {
    report_.facts = {{"compared", agreement_.count},
                     {"first_tick", agreement_.first_tick},
                     {"last_tick", agreement_.last_tick},
                     {"chain", hex_text(agreement_.chain)}};
    if (hidden_tick_) {
      report_.facts.emplace_back("hidden_tick", *hidden_tick_);
      const std::optional<Difference> hidden = runs_->likeliest_difference_at(*hidden_tick_);
      report_.notes.push_back(fmt::format(
          "note: the poses agree, but hidden state differs at tick {}{}. --strict fails on that.",
          *hidden_tick_, hidden ? ", in " + hidden->text() : ""));
    }
    if (const auto [last_a, last_b] = agreement_.last_read; last_a != last_b && !options_.common) {
      report_.failure = fail(Reason::Length,
                             "{} ends at tick {} and {} at tick {}. They agree on the ticks that "
                             "both have{}.",
                             name_of_side(0), last_a, name_of_side(1), last_b,
                             options_.every_tick ? "" : "; --common compares only those");
      report_.failure->facts = {{"last_tick_a", last_a}, {"last_tick_b", last_b}};
    } else if (options_.every_tick && agreement_.unpaired > 0) {
      report_.failure = fail(Reason::Length, "only one of {} and {} has tick {}.", name_of_side(0),
                             name_of_side(1), agreement_.first_unpaired);
      report_.failure->facts = {{"tick", agreement_.first_unpaired}};
    }
  }

  [[nodiscard]] const std::string& name_of_side(std::size_t side) const {
    return options_.names.at(side).empty() ? (side == 0 ? a_ : b_).path() : options_.names.at(side);
  }

  Result<> fail_at(Tick tick, Tick equal_ticks) {
    report_.facts.emplace_back("compared", equal_ticks + 1);
    Error& failure =
        report_.failure.emplace(fail(Reason::Diverged, "{} (a) and {} (b) first differ at tick {}.",
                                     name_of_side(0), name_of_side(1), tick));
    failure.facts.emplace_back("tick", tick);
    failed_at_ = tick;
    if (logs_) {
      failure.facts.emplace_back("cause", name_of(Cause::Unknown));
      logs_->explain(tick, equal_ticks == 0, failure);
      return {};
    }
    const bool is_end = agreement_.end && agreement_.end->tick == tick;
    const bool only_in_blob = is_end && !poses_differ();
    if (const std::optional<std::string> obstacle = why_not_replayed()) {
      failure.facts.emplace_back("cause", name_of(only_in_blob ? Cause::Blob : Cause::Unknown));
      failure.message += *obstacle;
      return {};
    }
    RWD_LET(divergence, only_in_blob ? blob_divergence(tick) : find_divergence(*runs_, tick));
    if (is_end && agreement_.end->verdict.blobs_differ) {
      RWD_LET(blob_a, runs_->a.ticks().blob_at(tick));
      RWD_LET(blob_b, runs_->b.ticks().blob_at(tick));
      divergence.blob = blob_difference(as_bytes(blob_a), as_bytes(blob_b));
      if (!divergence.blob)
        return fail(Reason::Damaged, "the blobs of tick {} do not match their hashes", tick);
    }
    append(failure.facts, facts_of(divergence));
    failure.message += explain(divergence, runs_->is_filtered());
    for (const Chain* side : {&a_, &b_}) {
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
        .hidden = hidden_tick_ ? runs_->likeliest_difference_at(*hidden_tick_) : std::nullopt};
  }

  /// Finding a cause takes a replay of both sides.
  [[nodiscard]] std::optional<std::string> why_not_replayed() const {
    for (const Chain* side : {&a_, &b_}) {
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
      if (recording == nullptr || !recording->is_unconfirmed(first)) continue;
      report_.failure->reason = Reason::Unconfirmed;
      report_.failure->message += fmt::format(
          "\nThat need be no desync: tick {} of {} was written while a rollback could still have "
          "changed it. To leave out such guesses, end the recording with "
          "close(last_confirmed_tick).",
          first, name_of_side(side));
    }
  }

  void describe_side(const Chain& side, const std::string& suffix) {
    if (side.recording() == nullptr) return;
    const Index& index = side.recording()->index();
    append(report_.facts, incomplete_facts(index, suffix));
    if (index.restores == 0) return;
    report_.facts.emplace_back("restores" + suffix, index.restores);
    if (side.recording()->header().ring) {
      report_.notes.push_back(
          fmt::format("note: the ring of {} was reset while it was recorded.", side.path()));
      return;
    }
    report_.notes.push_back(fmt::format(
        "warning: Rewind restored the world of {} while it was recorded, so steps that were "
        "simulated again count as new ticks, and peers that are in sync can differ. If the game "
        "rolls back, record its ring: rwd::Recorder(ring, path).",
        side.path()));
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

  Chain& a_;
  Chain& b_;
  const DiffOptions& options_;
  bool strict_;
  std::optional<RunPair> runs_;        // If both sides are recordings.
  std::optional<LogComparison> logs_;  // Otherwise.
  Agreement agreement_;
  std::optional<Tick> hidden_tick_;
  std::optional<Tick> failed_at_;
  DiffReport report_;
};

}  // namespace

DiffReport diff(const std::string& path_a, const std::string& path_b, const DiffOptions& options) {
  RWD_LET(a, Chain::open(path_a, options.pattern));
  RWD_LET(b, Chain::open(path_b, options.pattern));
  const bool are_snapshots = is_snapshot(path_a);
  if (are_snapshots != is_snapshot(path_b)) {
    return fail(Reason::Usage,
                "{} is a snapshot, which has no tick, so it can only be compared with another.",
                are_snapshots ? path_a : path_b);
  }
  // Snapshots are dumped because their checksums differ, and those cover hidden state.
  return Comparison(*a, *b, options, options.strict || are_snapshots).run();
}

}  // namespace rwd

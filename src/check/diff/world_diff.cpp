#include "check/diff/world_diff.h"

#include "base/fail.h"
#include "base/text.h"
#include "check/diff/agreement.h"
#include "check/diff/filtered_digests.h"
#include "run/compare/value_table.h"
#include "run/digest.h"

namespace rwd {
namespace {

class WorldDiff {
 public:
  WorldDiff(WorldRun& a, WorldRun& b, const DiffOptions& options)
      : a_(a),
        b_(b),
        options_(options),
        names_(options.names_of(a.path(), b.path())),
        // Snapshots are dumped because their checksums differ, and those cover hidden state.
        strict_(options.strict || a.about().is_snapshot),
        causes_(a.search_causes(b, options.filter)) {}

  DiffReport run() {
    RWD_TRY(read());
    const std::optional<Agreement::End>& end = agreement_.end;
    if (strict_ || !end || !poses_differ() || is_guess(end->tick)) {
      const Tick last = !end ? agreement_.last_tick : poses_differ() ? end->tick - 1 : end->tick;
      RWD_TRY(find_hidden_tick(last));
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
    compare_origins();
    report_.focus.hidden_tick = report_.divergence ? report_.divergence->hidden_tick : hidden_tick_;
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
    if (!options_.filter.is_empty()) filtered_.emplace(a_, b_, options_.filter);
    RWD_LET(agreement, read_while_equal(a_, b_, std::bind_front(&WorldDiff::compare, this),
                                        options_.progress));
    agreement_ = agreement;
    RWD_TRY(agreement.check_overlap(a_, b_));
    return filtered_ ? filtered_->check_filter(!agreement.end, options_.progress) : Result<>();
  }

  Result<TickVerdict> compare(const RunTick& a, const RunTick& b) {
    const std::optional<bool> same_state = filtered_ ? std::nullopt : have_equal_states(a, b);
    do_hashes_tell_ = same_state.has_value();
    if (same_state == false && !first_unequal_hash_) first_unequal_hash_ = a.tick;

    RWD_LET(digests, filtered_ ? filtered_->at(a.tick) : comparable_digests(a, b));
    const bool blobs_differ = a.blob_hash && b.blob_hash && a.blob_hash != b.blob_hash;
    return TickVerdict{digests, digests[0] != digests[1] || blobs_differ, blobs_differ,
                       filtered_ ? std::nullopt : std::optional(a.digest)};
  }

  /// A ring numbers its bodies by age, and any other run by id.
  Result<std::array<std::uint64_t, 2>> comparable_digests(const RunTick& a, const RunTick& b) {
    if (a.digest_by_age && b.digest_by_age) return std::array{*a.digest_by_age, *b.digest_by_age};
    std::array digests{a.digest_beside(b.digest), b.digest_beside(a.digest)};
    if (digests[0] == digests[1] || (!a.digest_by_age && !b.digest_by_age)) return digests;
    const std::size_t ring = a.digest_by_age ? 0 : 1;
    const Result<const Frame*> frame = (ring == 0 ? a_ : b_).frame(a.tick, Detail::Poses);
    if (!frame && !is_verdict(frame.error().reason)) return frame.error();
    if (frame) digests.at(ring) = digest_of((*frame)->poses);
    return digests;
  }

  Result<> find_hidden_tick(Tick last) {
    if (do_hashes_tell_) {
      if (first_unequal_hash_ <= last) hidden_tick_ = first_unequal_hash_;
      return {};
    }
    RWD_LET(found, causes_->find_hidden_tick(last, options_.progress));
    hidden_tick_ = found.tick;
    unjudged_tick_ = found.unjudged;
    return {};
  }

  [[nodiscard]] bool poses_differ() const {
    return agreement_.end &&
           agreement_.end->verdict.digests[0] != agreement_.end->verdict.digests[1];
  }

  [[nodiscard]] bool is_guess(Tick tick) const {
    return a_.ticks().is_unconfirmed(tick) || b_.ticks().is_unconfirmed(tick);
  }

  [[nodiscard]] Tick count_common_ticks_before(Tick end) const {
    Tick count = 0;
    for (Tick tick = agreement_.first_tick; tick < end;
         tick = common_tick_from(a_.ticks(), b_.ticks(), tick + 1))
      ++count;
    return count;
  }

  /// For a failure in hidden state.
  void add_when_visible() {
    Error& failure = *report_.failure;
    const std::optional<Agreement::End>& end = agreement_.end;
    if (!end) {
      failure.facts.emplace_back("visible_tick", "none");
      if (!a_.about().is_snapshot)
        failure.message +=
            "\nAll poses agree to the end. --no-strict compares only what can be seen.";
      return;
    }
    failure.facts.emplace_back("visible_tick", end->tick);
    failure.message += fmt::format(
        "\nA difference can first be seen at tick {}, which --no-strict explains.", end->tick);
    std::vector<Facts> rows;
    std::set<std::string> bodies;
    for (const Difference& difference : causes_->pose_differences_at(end->tick))
      bodies.insert(value_in(rows.emplace_back(difference.facts()), "body"));
    if (!rows.empty()) failure.message += value_table(end->tick, bodies.size(), rows);
  }

  void agree() {
    report_.facts = agreement_.facts();
    if (hidden_tick_) {
      report_.facts.emplace_back("hidden_tick", *hidden_tick_);
      const std::optional<Difference> hidden = causes_->likeliest_difference_at(*hidden_tick_);
      report_.notes.push_back(
          fmt::format("note: the poses agree, but hidden state differs at tick {}{}.",
                      *hidden_tick_, hidden ? ", in " + hidden->text() : ""));
    }
    if (const Result<> checked = agreement_.check_ticks(names_, options_, options_.every_tick);
        !checked) {
      report_.failure = checked.error();
      report_.focus.tick = agreement_.tick_of_misfit();
    }
    if (strict_ && unjudged_tick_ && !report_.failure) {
      report_.focus.tick = unjudged_tick_;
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
    report_.focus.tick = tick;
    const bool is_end = agreement_.end && agreement_.end->tick == tick;
    const bool only_in_blob = is_end && !poses_differ();
    RWD_LET(divergence, only_in_blob ? blob_divergence(tick) : causes_->find_divergence(tick));
    if (is_end && agreement_.end->verdict.blobs_differ) {
      RWD_LET(blob_a, a_.blob_at(tick));
      RWD_LET(blob_b, b_.blob_at(tick));
      divergence.blob = blob_difference(as_bytes(blob_a), as_bytes(blob_b));
      if (!divergence.blob)
        return fail(Reason::Damaged, "the blobs of tick {} do not match their hashes", tick);
    }
    append(failure.facts, facts_of(divergence));
    failure.message += explain(divergence, filtered_.has_value());
    for (const WorldRun* side : {&a_, &b_}) {
      if (!divergence.not_reproduced.empty())
        std::ranges::move(side->fingerprint_notes(), std::back_inserter(report_.notes));
    }
    if (divergence.headline && divergence.values_tick == tick)
      report_.focus.body = divergence.headline->body;
    report_.divergence = std::move(divergence);
    return {};
  }

  Result<Divergence> blob_divergence(Tick tick) {
    return Divergence{
        .tick = tick,
        .cause = Cause::Blob,
        .hidden_tick = hidden_tick_,
        .hidden = hidden_tick_ ? causes_->likeliest_difference_at(*hidden_tick_) : std::nullopt};
  }

  /// Peers that are in sync guess different inputs for the ticks that are still in their windows.
  void doubt_guesses() {
    if (!report_.divergence) return;
    const Tick first = std::min(*report_.focus.tick, hidden_tick_.value_or(*report_.focus.tick));
    for (const std::size_t side : {0, 1}) {
      if (!(side == 0 ? a_ : b_).ticks().is_unconfirmed(first)) continue;
      report_.failure->reason = Reason::Unconfirmed;
      report_.failure->message += fmt::format(
          "\nThat need be no desync: tick {} of {} was written while a rollback could still have "
          "changed it. To leave out such guesses, tell the ring which ticks are final, with "
          "confirm(tick), or end the recording with close(last_confirmed_tick).",
          first, names_.at(side));
    }
  }

  void compare_origins() {
    if (const bool is_ring = a_.about().is_ring; report_.failure && is_ring != b_.about().is_ring) {
      report_.notes.push_back(
          fmt::format("note: a tick of {} is one update of a ring, and one of {} is not.",
                      (is_ring ? a_ : b_).path(), (is_ring ? b_ : a_).path()));
    }
    const std::string differences =
        causes_->fingerprint_differences_at(std::ranges::min(agreement_.last_read));
    if (differences.empty()) return;
    report_.notes.push_back(fmt::format("warning: the two fingerprints differ ({}).", differences));
    if (report_.failure && report_.failure->reason == Reason::Diverged)
      report_.failure->reason = Reason::Fingerprint;
  }

  WorldRun& a_;
  WorldRun& b_;
  const DiffOptions& options_;
  std::array<std::string, 2> names_;
  bool strict_;
  std::unique_ptr<CauseSearch> causes_;
  std::optional<FilteredDigests> filtered_;
  bool do_hashes_tell_ = false;
  std::optional<Tick> first_unequal_hash_;
  Agreement agreement_;
  std::optional<Tick> hidden_tick_;
  std::optional<Tick> unjudged_tick_;

  DiffReport report_;
};

}  // namespace

DiffReport diff_worlds(WorldRun& a, WorldRun& b, const DiffOptions& options) {
  if (a.about().engine == b.about().engine) return WorldDiff(a, b, options).run();
  const auto [name_a, name_b] = options.names_of(a.path(), b.path());
  return fail(Reason::BadInput, "{} is from {} and {} from {}, which never give the same run.",
              name_a, a.about().engine, name_b, b.about().engine);
}

}  // namespace rwd

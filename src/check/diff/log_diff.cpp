#include "check/diff/log_diff.h"

#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "check/diff/log_comparison.h"
#include "run/compare/value_table.h"

namespace rwd {
namespace {

bool is_world_digest(const LogDifference& difference) {
  return difference.kind == LogDifference::Kind::Digest && difference.body.empty();
}

/// Whether the two could be one result, printed or rounded in two ways.
bool are_close(const ValueGap::Numbers& numbers) {
  return std::abs(numbers.a - numbers.b) <= 1e-5 * std::max(std::abs(numbers.a), 1.0);
}

/// The option that would leave the difference out, if the user may well want that.
std::string offer_for(const LogDifference& first, bool has_recording) {
  if (first.is_repeat) {
    return "\nOne side has more records of that in this tick than the other. If a rollback wrote "
           "the tick again, give --rollback.";
  }
  if (first.field == exists_field)
    return first.body.empty() ? ""
                              : "\nIf a log leaves a body out on purpose, name that in --ignore.";
  if (first.kind == LogDifference::Kind::Digest) return "";
  if (const auto& numbers = first.gap.numbers; numbers && numbers->is_one_float) {
    return fmt::format(
        "\nThe two values of {} may be one float, printed in two ways. Print both alike, or give a "
        "--tolerance.",
        excerpt(first.field));
  }
  if (has_recording) return "";
  return fmt::format(
      "\nIf that is no part of the game's state, leave it out with --ignore-fields {}{}.",
      shell_word(replace_all(first.field, ",", "*")),
      first.gap.numbers && are_close(*first.gap.numbers) ? ". --tolerance allows a small error"
                                                         : "");
}

class LogDiff {
 public:
  LogDiff(Run& a, Run& b, const DiffOptions& options)
      : a_(a),
        b_(b),
        options_(options),
        names_(options.names_of(a.path(), b.path())),
        comparison_(a, b, options) {
    for (Run* side : {&a, &b})
      if (side->log() != nullptr) logs_.push_back(side->log());
  }

  DiffReport run() {
    RWD_LET(agreement,
            read_while_equal(a_, b_, std::bind_front(&LogComparison::compare, &comparison_),
                             options_.progress));
    const bool is_non_finite =
        agreement.end && comparison_.differences().all[0].kind == LogDifference::Kind::NonFinite;
    if (!is_non_finite && (agreement.end || agreement.unpaired > 0))
      RWD_TRY(check_ticks_rise(agreement));
    RWD_TRY(agreement.check_overlap(a_, b_));
    if (agreement.end) {
      report_.facts = {{"compared", agreement.count + 1}};
      report_.focus.tick = agreement.end->tick;
      report_.failure = explain(agreement.end->tick, agreement.count == 0);
    } else {
      report_.facts = agreement.facts();
      if (const Result<> checked = check_agreement(agreement); !checked)
        report_.failure = checked.error();
    }
    if (report_.failure && report_.failure->reason == Reason::Length)
      report_.focus.tick = agreement.tick_of_misfit();
    if (report_.failure && !is_verdict(report_.failure->reason)) return *report_.failure;
    describe(agreement);
    return std::move(report_);
  }

 private:
  [[nodiscard]] bool has_recording() const { return logs_.size() == 1; }

  /// For logs that are not equal record for record. What differs may have been corrected later.
  Result<> check_ticks_rise(const Agreement& agreement) {
    for (LogRun* log : logs_) {
      for (bool goes_on = !options_.logs.rollback; goes_on && !log->notes().step_back;) {
        const Result<std::optional<RunTick>> link = log->next();
        goes_on = link && *link;
        if (goes_on) RWD_TRY(options_.progress((*link)->tick, 0));
      }
      std::optional<Error> refusal = log->notes().step_back;
      if (!refusal) continue;
      refusal->message += fmt::format(
          " As they are written, the two first differ at tick {}.\nIf the game rolls back, give "
          "--rollback, and the last version of each tick counts. Otherwise count the ticks through "
          "the whole run, and write them in order.",
          agreement.unpaired > 0 ? agreement.first_unpaired : agreement.end->tick);
      return *refusal;
    }
    return {};
  }

  [[nodiscard]] Result<> check_agreement(const Agreement& agreement) const {
    RWD_TRY(comparison_.check_agreement());
    RWD_TRY(agreement.check_ticks(names_, options_, true));
    return !has_recording() && std::ranges::any_of(logs_, &LogRun::never_changes)
               ? no_evidence(names_)
               : Result<>();
  }

  Error explain(Tick tick, bool is_first_tick) {
    const TickDifferences& found = comparison_.differences();
    const LogDifference& first = found.all[0];
    if (std::optional<Error> cut = half_a_digest(tick, first)) return *cut;
    const bool is_non_finite = first.kind == LogDifference::Kind::NonFinite;
    Error failure = fail(is_non_finite ? Reason::NonFinite : Reason::Diverged,
                         "{} (a) and {} (b) {} tick {}.", names_[0], names_[1],
                         is_non_finite ? "have an infinity or a NaN at" : "first differ at", tick);
    failure.facts = {{"tick", tick}};
    if (!is_non_finite) failure.facts.emplace_back("cause", name_of(Cause::Unknown));
    if (is_world_digest(first)) {
      failure.message +=
          found.compared_values == found.compared_digests
              ? " A log of digests cannot name a body or a field."
              : " The digests differ and the logged values do not, so the cause is in "
                "something that is hashed but not logged.";
    } else {
      add_values(tick, failure);
    }
    add_line(first, failure);
    if (is_first_tick && !is_non_finite &&
        (first.kind == LogDifference::Kind::Digest || has_recording())) {
      failure.message += fmt::format(
          "\nThat is the first tick that both have: check that both {}count tick T as the state "
          "after T steps.",
          first.kind == LogDifference::Kind::Digest ? "hash the same bytes, and " : "");
    }
    const LogRun* lacking = (first.a == "false" ? a_ : b_).log();
    const bool ends_here =
        first.field == exists_field && lacking != nullptr && lacking->notes().last_tick == tick;
    failure.message += offer_for(first, has_recording());
    if (ends_here)
      failure.message +=
          fmt::format("\n{} ends with this tick, so it may have been cut short.", lacking->path());
    for (const LogRun* log : logs_) failure.message += doubt_about(*log, tick);
    if (const auto digests =
            std::ranges::find(found.all, LogDifference::Kind::Digest, &LogDifference::kind);
        digests != found.all.end())
      append(report_.facts,
             {{"digest_a", plain_digest(*digests->a)}, {"digest_b", plain_digest(*digests->b)}});
    return failure;
  }

  void add_values(Tick tick, Error& failure) const {
    const TickDifferences& found = comparison_.differences();
    std::vector<Facts> rows;
    for (const LogDifference& difference : found.all)
      if (!is_world_digest(difference)) rows.push_back(difference.facts());
    append(failure.facts, rows.front());
    failure.facts.emplace_back("bodies", found.bodies);
    failure.message += value_table(tick, found.bodies, rows);
  }

  /// Where a tick alone would not lead a reader to the place.
  void add_line(const LogDifference& first, Error& failure) const {
    const bool is_numbered =
        std::ranges::any_of(logs_, [](const LogRun* log) { return !log->form().has_ticks; });
    if (first.line == 0 || (!is_numbered && first.field != text_field)) return;
    failure.facts.emplace_back("line", first.line);
    failure.message +=
        fmt::format("\nThe record starts in line {}.{}", first.line,
                    is_numbered ? " Records that have no tick are numbered from 0." : "");
  }

  /// A program that dies leaves half a digest, which must not pass for a divergence.
  [[nodiscard]] std::optional<Error> half_a_digest(Tick tick, const LogDifference& first) const {
    for (Run* side : {&a_, &b_}) {
      if (first.kind != LogDifference::Kind::Digest || side->log() == nullptr ||
          side->log()->notes().cut_tick != tick)
        continue;
      const std::string& own = *(side == &a_ ? first.a : first.b);
      if (!(side == &a_ ? first.b : first.a)->starts_with(own)) continue;
      return at_line(
          side->path(), first.line,
          fail(Reason::BadInput,
               "the file stops within the digest {}. Remove this line, or end it if it is whole.",
               excerpt(own)));
    }
    return std::nullopt;
  }

  static std::string doubt_about(const LogRun& log, Tick tick) {
    if (const std::optional<Error>& error = log.notes().unreadable)
      return "\nA log cannot be read to its end: " + error->message;
    return tick == log.notes().cut_tick
               ? fmt::format("\n{} stops within a line of this tick, so a value may be cut short.",
                             log.path())
               : "";
  }

  /// Adds what a reader needs in order to judge the verdict.
  void describe(const Agreement& agreement) {
    std::int64_t skipped_lines = 0;
    std::int64_t repeated = 0;
    std::int64_t dropped = 0;
    for (const LogRun* log : logs_) {
      skipped_lines += log->form().skipped_lines;
      repeated += log->final_ticks() ? log->final_ticks()->repeated : 0;
      dropped += log->final_ticks() ? log->final_ticks()->dropped : 0;
    }
    Facts& facts = report_.facts;
    if (options_.tolerance) facts.push_back(number_fact("tolerance", *options_.tolerance));
    append(facts, {{"repeated", repeated}, {"skipped_lines", skipped_lines}});
    if (dropped > 0) {
      facts.emplace_back("dropped", dropped);
      report_.notes.push_back(fmt::format(
          "warning: {} records were of bodies that their tick no longer had when it was "
          "written again. If no rollback removed those, two bodies share an id.",
          dropped));
    }
    if (agreement.unpaired > 0) facts.emplace_back("unpaired", agreement.unpaired);
    append(facts, options_.filter.facts());
    if (const std::vector<std::string>& fields = options_.logs.ignored_fields; !fields.empty())
      facts.emplace_back("ignore_fields", fmt::to_string(fmt::join(fields, ",")));
  }

  Run& a_;
  Run& b_;
  const DiffOptions& options_;
  std::array<std::string, 2> names_;
  std::vector<LogRun*> logs_;
  LogComparison comparison_;
  DiffReport report_;
};

}  // namespace

DiffReport diff_logs(Run& a, Run& b, const DiffOptions& options) {
  return LogDiff(a, b, options).run();
}

}  // namespace rwd

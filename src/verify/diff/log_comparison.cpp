#include "verify/diff/log_comparison.h"

#include <charconv>

#include <fmt/format.h>

#include "snapshot/base/text.h"
#include "verify/diff/value_table.h"

namespace rwd {
namespace {

/// The number that a digest of up to 16 hex digits spells, or else a hash of its text.
std::uint64_t digest_number(std::string_view digest) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(digest.begin(), digest.end(), number, 16);
  return end == digest.end() && error == std::errc() ? number
                                                     : hash(std::as_bytes(std::span(digest)));
}

/// Letter case, `0x` and leading zeros do not count. What fits is spelt as Rewind's own digests
/// are.
std::string plain_digest(std::string_view written) {
  std::string_view digest = without_0x(written);
  digest.remove_prefix(std::min(digest.find_first_not_of('0'), digest.size() - 1));
  return is_hex(digest) && digest.size() <= 16 ? hex_text(digest_number(digest))
                                               : lower_case(digest);
}

/// Empty if it has none. Digests of single bodies are hashed into one, with the values of the
/// bodies that have none.
std::string digest_in(const Link& link) {
  if (link.records.empty()) return hex_text(link.digest);
  std::set<std::string> digests;
  std::string listed;
  bool covers_world = false;
  bool has_bare_body = false;
  for (const LogRecord& record : link.records) {
    if (!record.digest.empty()) {
      covers_world = covers_world || record.body.empty();
      listed += record.body + ' ' + *digests.insert(plain_digest(record.digest)).first + '\n';
    } else if (!record.body.empty() && !covers_world) {
      has_bare_body = true;
      listed += record.body + ' ' + record.packed_values + '\n';
    }
  }
  if (digests.empty()) return {};
  return digests.size() > 1 || has_bare_body ? hex_text(digest_number(listed)) : *digests.begin();
}

bool any_record(const Link& link, auto has) { return std::ranges::any_of(link.records, has); }

bool has_named_digest(const LogRecord& record) {
  return !record.digest.empty() && !record.columns->is_digest_assumed;
}

}  // namespace

LogComparison::LogComparison(const Chain& a, const Chain& b, const BodyFilter& filter,
                             std::optional<double> tolerance)
    : sides_{&a, &b}, filter_(filter), rules_{tolerance}, unmatched_(filter.patterns()) {
  for (const Chain* side : sides_) {
    if (side->recording() != nullptr) recorded_.emplace(*side->recording());
  }
  rules_.as_floats = recorded_.has_value();
}

Result<TickVerdict> LogComparison::compare(const Link& a, const Link& b) {
  digests_ = {digest_in(a), digest_in(b)};
  const bool have_digests = !digests_->at(0).empty() && !digests_->at(1).empty();
  if (have_digests && filter_.is_empty() && !rules_.tolerance) return compare_digests(a, b);
  if (have_digests && rules_.tolerance &&
      (any_record(a, has_named_digest) || any_record(b, has_named_digest))) {
    return fail(Reason::Usage,
                "--tolerance is for logs of values only, and these have digests, which are equal "
                "or not.");
  }
  digests_.reset();
  RWD_TRY(check_has_values(*sides_[0], a));
  RWD_TRY(check_has_values(*sides_[1], b));
  RWD_TRY(find_differences(a, b));
  compared_values_ += differences_.compared_values;
  if (differences_.has_non_finite && !non_finite_tick_) non_finite_tick_ = a.tick;
  return TickVerdict{{differences_.hash}, !differences_.all.empty()};
}

Result<TickVerdict> LogComparison::compare_digests(const Link& a, const Link& b) {
  auto& [digest_a, digest_b] = *digests_;
  if (a.records.empty()) digest_a = hex_text(a.digest_beside(digest_number(digest_b)));
  if (b.records.empty()) digest_b = hex_text(b.digest_beside(digest_number(digest_a)));
  ++compared_digests_;
  if (first_digests_.size() < 2) first_digests_.insert(digest_a);
  const bool differs = digest_a != digest_b;
  // The verdict stands, even if there are no values to explain it.
  if (differs && (!check_has_values(*sides_[0], a) || !check_has_values(*sides_[1], b) ||
                  !find_differences(a, b)))
    differences_ = {};
  return TickVerdict{{digest_number(digest_a), digest_number(digest_b)}, differs};
}

Result<> LogComparison::check_has_values(const Chain& side, const Link& link) const {
  if (side.recording() != nullptr) return {};
  const bool has_bodies = any_record(link, [](const LogRecord& r) { return !r.body.empty(); });
  const bool has_values =
      any_record(link, [](const LogRecord& r) { return !r.packed_values.empty(); });
  if (!filter_.is_empty() && (!has_bodies || !has_values)) {
    return fail(Reason::Usage,
                "--only and --ignore need bodies and their values, and tick {} of {} has none.",
                link.tick, side.path());
  }
  if (!has_values) {
    return fail(Reason::BadInput,
                "{}:{}: tick {} has no values, and the two sides do not both have a digest there, "
                "so nothing can be compared.",
                side.path(), link.records.begin()->line, link.tick);
  }
  if (recorded_ && !has_bodies) {
    return fail(Reason::BadInput,
                "{}: to be compared with a recording, a log of values needs a column \"id\" or "
                "\"name\".",
                side.path());
  }
  return {};
}

Result<> LogComparison::find_differences(const Link& a, const Link& b) {
  LogTick replayed;
  if (recorded_) {
    const LogTick& log = a.records.empty() ? b.records : a.records;
    RWD_LET(values, recorded_->at(a.tick, log));
    replayed = std::move(values);
    for (const LogValue& value : log.rbegin()->values()) {
      if (unknown_columns_.size() < most_rows && !recorded_->has_column(value.name))
        unknown_columns_.insert(quote(value.name));
    }
  }
  differences_ = compare_values(
      a.records.empty() ? replayed : a.records, b.records.empty() ? replayed : b.records, rules_,
      [this](std::string_view body, std::string_view name) { return wants(body, name); });
  return {};
}

bool LogComparison::wants(std::string_view body, std::string_view name) {
  const auto matches = [&](const std::string& pattern) {
    return matches_name(pattern, body) || matches_name(pattern, name);
  };
  std::erase_if(unmatched_, matches);
  return (filter_.only.empty() || std::ranges::any_of(filter_.only, matches)) &&
         std::ranges::none_of(filter_.ignore, matches);
}

Result<> LogComparison::check_agreement() const {
  if (!unmatched_.empty())
    return fail(Reason::Usage, "neither side has a body {} in the ticks that both have.",
                quote(unmatched_[0]));
  if (compared_digests_ + compared_values_ > 0) return {};
  if (!filter_.is_empty())
    return fail(Reason::Usage, "--only and --ignore leave no value to compare.");
  return fail(Reason::BadInput,
              "the log has no column that a recording has. Name them as `export --as csv` does: x, "
              "y, angle, vx, vy, angular_velocity.");
}

void LogComparison::explain(Tick tick, bool is_first_tick, Error& failure) const {
  if (differences_.all.empty()) {
    failure.message += differences_.compared_values == 0
                           ? " A log of digests cannot name a body or a field."
                           : " The digests differ and the logged values do not, so the cause is in "
                             "something that is hashed but not logged.";
  } else {
    std::vector<Facts> rows(differences_.all.size());
    std::ranges::transform(differences_.all, rows.begin(), &LogDifference::facts);
    append(failure.facts, rows.front());
    failure.facts.emplace_back("bodies", differences_.bodies);
    failure.message += value_table(tick, differences_.bodies, rows);
    if (const auto& numbers = differences_.all.front().gap.numbers;
        numbers && numbers->is_one_float) {
      failure.message +=
          "\nThe first two may be one float, printed in two ways. Print both alike, or give a "
          "--tolerance.";
    }
  }
  if (recorded_ && !differences_.all.empty() && differences_.all.front().field == "exists") {
    failure.message += "\nIf the log leaves a body out on purpose, name that in --ignore.";
  } else if (is_first_tick && (digests_ || recorded_)) {
    failure.message += fmt::format(
        "\nThat is the first tick that both have: check that both {}count tick T as the state "
        "after T steps.",
        digests_ ? "hash the same bytes, and " : "");
  }
  for (const Chain* side : sides_) {
    if (const std::string doubt = side->doubt_about(tick); !doubt.empty())
      failure.message += '\n' + doubt;
  }
}

void LogComparison::describe(Report& report) const {
  if (digests_ && digests_->at(0) != digests_->at(1))
    append(report.facts, {{"digest_a", digests_->at(0)}, {"digest_b", digests_->at(1)}});
  if (rules_.tolerance) report.facts.push_back(number_fact("tolerance", *rules_.tolerance));
  const LogCounts a = sides_[0]->counts();
  const LogCounts b = sides_[1]->counts();
  append(report.facts, {{"repeated", a.repeated + b.repeated},
                        {"skipped_lines", a.skipped_lines + b.skipped_lines}});
  if (a.repeated + b.repeated > 0) {
    report.notes.push_back(fmt::format(
        "note: a later record of the same tick replaced {} of a's and {} of b's, as after a "
        "rollback. Only the last was compared.",
        a.repeated, b.repeated));
  }
  if (a.dropped + b.dropped > 0) {
    report.facts.emplace_back("dropped", a.dropped + b.dropped);
    report.notes.push_back(
        fmt::format("warning: {} records were of bodies that their tick no longer had when it was "
                    "written again. If no rollback removed "
                    "those, two bodies share an id.",
                    a.dropped + b.dropped));
  }
  if (non_finite_tick_) {
    report.facts.emplace_back("non_finite_tick", *non_finite_tick_);
    report.notes.push_back(
        fmt::format("warning: a value is infinite or NaN at tick {}.", *non_finite_tick_));
  }
  if (!report.failure && compared_digests_ > 1 && first_digests_.size() == 1) {
    report.facts.emplace_back("constant_digest", *first_digests_.begin());
    report.notes.emplace_back(
        "warning: every tick has the same digest. Is that really the digest?");
  }
  if (!unknown_columns_.empty()) {
    report.notes.push_back(fmt::format("note: a recording has no {}, so that was not compared.",
                                       fmt::join(unknown_columns_, ", ")));
  }
}

}  // namespace rwd

#include "check/diff/log_comparison.h"

#include "base/text.h"

namespace rwd {
namespace {

/// Whether a line of the title gives a value a name, or starts as a row does.
bool may_hold_data(std::string_view title) {
  return std::ranges::any_of(split(title, '\n'), [](std::string_view line) {
    line = trimmed(line);
    const std::size_t end = std::min(line.find_first_of(" \t,;"), line.size());
    const std::string_view second = trimmed(line.substr(std::min(end + 1, line.size())));
    const bool is_row = parse_logged_number(line.substr(0, end)) &&
                        (has_digit(second) || is_hex(second) || second.empty());
    return is_row || (line.find('=') != nowhere && !line.starts_with("sep="));
  });
}

}  // namespace

LogComparison::LogComparison(Run& a, Run& b, const DiffOptions& options)
    : sides_{&a, &b}, options_(options), unmatched_(options.filter.patterns()) {
  bool has_table = false;
  for (Run* side : sides_) {
    has_table |= side->log() != nullptr && side->log()->form().is_table;
    if (side->world() != nullptr) recorded_.emplace(*side->world());
  }
  rules_ = {{options.tolerance, recorded_.has_value(), has_table},
            std::bind_front(&LogComparison::wants, this),
            !options.filter.is_empty()};
}

Result<TickVerdict> LogComparison::compare(const RunTick& a, const RunTick& b) {
  RWD_LET(differences, compare_records(a, b));
  differences_ = std::move(differences);
  compared_values_ += differences_.compared_values;
  if (!std::exchange(has_compared_heads_, true)) RWD_TRY(compare_heads());
  if (options_.tolerance && differences_.compared_digests > 0) {
    return fail(Reason::Usage,
                "--tolerance is for values, and these logs have digests, which are equal or not. "
                "Leave those out with --ignore-fields.");
  }
  // A log of Rewind's own digests has the chain of its recording.
  const std::uint64_t digest =
      differences_.is_one_digest() ? differences_.hash : hash(bytes_of(a.tick), differences_.hash);
  return TickVerdict{{digest}, !differences_.all.empty()};
}

Result<TickDifferences> LogComparison::compare_records(const RunTick& a, const RunTick& b) {
  if (!recorded_) return compare_values(a.records, b.records, rules_);
  const bool is_a_log = sides_[0]->log() != nullptr;
  RWD_LET(replayed, recorded_->like(is_a_log ? a.records : b.records, is_a_log ? b : a,
                                    sides_.at(is_a_log ? 0 : 1)->path()));
  recorded_records_ = std::move(replayed);
  return compare_values(is_a_log ? a.records : recorded_records_,
                        is_a_log ? recorded_records_ : b.records, rules_);
}

Result<> LogComparison::compare_heads() {
  if (recorded_) {
    const LogRun& log = *sides_.at(sides_[0]->log() != nullptr ? 0 : 1)->log();
    const LogTick& preamble = log.notes().preamble;
    const auto held =
        std::ranges::find_if(preamble, [](const LogRecord& r) { return !r.packed_values.empty(); });
    return held != preamble.end() ? no_such_column(log.path(), *held, held->values()[0].name)
                                  : Result<>();
  }
  const LogRun& a = *sides_[0]->log();
  const LogRun& b = *sides_[1]->log();
  std::vector<LogDifference> found =
      compare_values(a.notes().preamble, b.notes().preamble, rules_).all;
  const std::string& title_a = a.form().title;
  const std::string& title_b = b.form().title;
  // One side may be a clean copy of the other, which a person has given a title.
  const bool is_mere_heading =
      (title_a.empty() || title_b.empty()) && !may_hold_data(title_a + title_b);
  if (title_a != title_b && !is_mere_heading &&
      !is_ignored(options_.logs.ignored_fields, title_field))
    found.push_back({"", "", std::string(title_field), title_a, title_b});
  std::vector<LogDifference>& all = differences_.all;
  all.insert(all.end(), found.begin(), found.end());
  std::ranges::stable_sort(all, {}, &LogDifference::kind);
  return {};
}

bool LogComparison::wants(std::string_view body, std::string_view name) {
  const auto matches = [&](const std::string& pattern) {
    return matches_name(pattern, body) || matches_name(pattern, name);
  };
  std::erase_if(unmatched_, matches);
  return options_.filter.keeps(matches);
}

Result<> LogComparison::check_agreement() const {
  if (!unmatched_.empty())
    return fail(Reason::Usage, "neither side has a body {} in the ticks that both have.",
                quote(unmatched_[0]));
  if (compared_values_ > 0) return {};
  if (options_.filter.is_empty() && options_.logs.ignored_fields.empty())
    return fail(Reason::NoEvidence,
                "the ticks that both have hold no values, so they prove nothing.");
  return fail(Reason::Usage, "the options leave no value to compare.");
}

}  // namespace rwd

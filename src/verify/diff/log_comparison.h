#pragma once

#include "verify/diff/agreement.h"
#include "verify/diff/body_filter.h"
#include "verify/diff/logs/tick_differences.h"
#include "verify/diff/recorded_values.h"
#include "verify/present/report.h"

namespace rwd {

/// Compares ticks of two sides, of which at least one is a log. If both have a digest, that decides
/// and the values explain. Otherwise, or under a filter, the values decide.
class LogComparison {
 public:
  LogComparison(const Chain& a, const Chain& b, const BodyFilter& filter,
                std::optional<double> tolerance);

  /// For rising ticks.
  Result<TickVerdict> compare(const Link& a, const Link& b);

  /// Of the last tick, if that differed.
  [[nodiscard]] const std::vector<LogDifference>& differences() const { return differences_.all; }

  /// After ticks that all agreed. Fails with `usage` if no value was compared, or if a pattern of
  /// the filter has matched no body.
  [[nodiscard]] Result<> check_agreement() const;

  /// Adds what is known of the tick that differed.
  void explain(Tick tick, bool is_first_tick, Error& failure) const;

  /// Adds what a reader needs in order to judge the verdict.
  void describe(Report& report) const;

 private:
  Result<TickVerdict> compare_digests(const Link& a, const Link& b);
  Result<> find_differences(const Link& a, const Link& b);
  [[nodiscard]] Result<> check_has_values(const Chain& side, const Link& link) const;
  bool wants(std::string_view body, std::string_view name);

  std::array<const Chain*, 2> sides_;
  const BodyFilter& filter_;
  ValueRules rules_;
  std::optional<RecordedValues> recorded_;  // If one side is a recording.

  // Of the last tick.
  std::optional<std::array<std::string, 2>> digests_;  // If they decided.
  TickDifferences differences_;

  // Of all ticks.
  std::vector<std::string> unmatched_;
  std::set<std::string> unknown_columns_;  // Those of a log that a recording does not have.
  std::set<std::string> first_digests_;    // Up to two.
  std::optional<Tick> non_finite_tick_;
  std::size_t compared_digests_ = 0;
  std::size_t compared_values_ = 0;
};

}  // namespace rwd

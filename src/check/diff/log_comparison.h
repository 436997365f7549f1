#pragma once

#include "check/diff/agreement.h"
#include "check/diff/diff.h"
#include "check/diff/recorded_values.h"
#include "log/log_run.h"
#include "log/tick_differences.h"

namespace rwd {

/// Compares all that two sides hold of a tick. At least one of them is a log.
class LogComparison {
 public:
  LogComparison(Run& a, Run& b, const DiffOptions& options);
  LogComparison(const LogComparison&) = delete;
  LogComparison& operator=(const LogComparison&) = delete;

  /// What stands before the logs' first ticks is compared with the first tick that is given.
  Result<TickVerdict> compare(const RunTick& a, const RunTick& b);

  /// Of the last tick.
  [[nodiscard]] const TickDifferences& differences() const { return differences_; }

  /// If one side is a recording: its values of the last tick, as the log would have them.
  [[nodiscard]] const LogTick& recorded_records() const { return recorded_records_; }

  /// After ticks that all agreed. Fails if no value was compared, or if a pattern of the filter has
  /// matched no body.
  [[nodiscard]] Result<> check_agreement() const;

 private:
  Result<TickDifferences> compare_records(const RunTick& a, const RunTick& b);
  Result<> compare_heads();
  bool wants(std::string_view body, std::string_view name);

  std::array<Run*, 2> sides_;
  const DiffOptions& options_;
  TickRules rules_;
  std::optional<RecordedValues> recorded_;  // If one side is a recording.
  LogTick recorded_records_;
  TickDifferences differences_;
  std::vector<std::string> unmatched_;
  std::size_t compared_values_ = 0;
  bool has_compared_heads_ = false;
};

}  // namespace rwd

#pragma once

#include "check/diff/log_comparison.h"
#include "check/diff/tick_pairs.h"
#include "check/view/log_drawing.h"
#include "check/view/viewed_run.h"

namespace rwd {

/// How far apart the two numbers of a tick are that differ most.
[[nodiscard]] double largest_error(const TickDifferences& differences);

/// The ticks on the page of a log: each side's frames, and how the two differ.
class LoggedTicks {
 public:
  /// All must outlive it.
  LoggedTicks(Run& a, Run* b, const DiffOptions& options);

  /// `exact` has compared the tick with no tolerance, or else it says why that has failed. It is
  /// null if only one side has the tick.
  Result<> add(const TickPairs& pairs, const Result<const LogComparison*>& exact);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool has_positions() const { return has_positions_; }

  /// Adds the members that tools/viewer/types.js lists for a LogBoot's runs and ticks.
  void add_to(Json& boot, const std::array<std::string, 2>& names,
              const std::array<Tick, 2>& last_ticks) const;

 private:
  struct Side {
    Run* run = nullptr;
    std::optional<ViewedRun> recording{};
    std::vector<Json> log_frames{};
  };
  using Bodies = std::array<std::optional<LoggedBodies>, 2>;

  [[nodiscard]] bool is_tolerated(const LogDifference& difference) const;
  std::optional<Id> owner_of(const LogDifference& difference, const Bodies& bodies);
  void add_differences(const TickDifferences& found, const Bodies& bodies, Json& tick);

  std::array<Side, 2> sides_;
  const DiffOptions& options_;
  Drawing drawing_;
  LogDrawing log_drawing_;
  std::vector<Json> ticks_;
  std::size_t size_ = 0;
  bool has_positions_ = false;
};

}  // namespace rwd

#pragma once

#include <array>

#include "run/run.h"

namespace rwd {

/// Reads two runs side by side: each tick that either has, with what each holds of it.
class TickPairs {
 public:
  /// Both must outlive it. Without `b`, that side has no tick.
  TickPairs(Run& a, Run* b) : runs_{&a, b} {}

  /// Moves to the next tick, or at first to the first. False after the last.
  Result<bool> next();

  [[nodiscard]] Tick tick() const { return tick_; }

  /// Null if that side lacks the tick.
  [[nodiscard]] const RunTick* of(std::size_t side) const {
    const std::optional<RunTick>& link = links_.at(side);
    return link && link->tick == tick_ ? &*link : nullptr;
  }

  [[nodiscard]] bool is_paired() const { return of(0) != nullptr && of(1) != nullptr; }

  /// The last tick that each side has given, or -1.
  [[nodiscard]] const std::array<Tick, 2>& last_read() const { return last_read_; }

 private:
  std::array<Run*, 2> runs_;
  std::array<std::optional<RunTick>, 2> links_;
  std::array<Tick, 2> last_read_{-1, -1};
  Tick tick_ = 0;
  bool has_begun_ = false;
};

}  // namespace rwd

#pragma once

#include "base/delta_trail.h"
#include "box2d2/replay/simulation.h"
#include "box2d2/state/keyframe_store.h"
#include "box2d2/state/state_delta.h"

namespace rwd {

/// Keyframes in memory, by rising tick. Only one is whole at a time, and deltas lead to the others.
class KeyframeTrail {
 public:
  /// Makes room for the marks of `count` keyframes.
  void start(const Keyframe& first, std::size_t count);

  /// Does the part of adding a keyframe that can fail; `commit` does the rest.
  Result<> stage(const Simulation& simulation);
  void commit() noexcept { marks_.commit(); }

  /// The latest at or before `tick`, which must exist. Valid until the next call.
  [[nodiscard]] const Keyframe& at_or_before(Tick tick) const;
  [[nodiscard]] Tick tick_before(Tick tick) const { return marks_.at_or_before(tick)->tick; }

  void forget_after(Tick tick) noexcept { marks_.forget_after(tick); }
  void forget_before(Tick tick) noexcept { marks_.forget_before(tick); }

 private:
  struct Mark {
    Tick tick = 0;
    std::uint64_t position = 0;
    std::optional<Notes> notes{};
  };

  KeyframeStore<Mark> marks_;
  mutable Keyframe whole_;
  mutable DeltaTrail<StateDelta> trail_;
  // These are kept for their memory.
  Keyframe captured_;
  StateDelta delta_;
};

}  // namespace rwd

#pragma once

#include "base/hash.h"
#include "base/limits.h"
#include "box2d2/replay/simulation.h"
#include "box2d2/state/keyframe_store.h"

namespace rwd {

/// The memory for extra keyframes in `serve` and the console, where a person seeks again and again.
inline constexpr std::size_t interactive_keyframe_bytes = 256 * limits::mebibyte;

/// Compressed keyframes of a recording's ticks, spread evenly to fill a given memory. Keeping them
/// slows playing and speeds seeking.
class ExtraKeyframes {
 public:
  explicit ExtraKeyframes(std::size_t bytes = 0) : bytes_left_(bytes) {}

  /// Keeps the simulation's tick if one is due, in a run that will reach `last_tick`.
  Result<> offer(const Simulation& simulation, Tick last_tick);

  /// The latest kept tick at or before `tick`, or -1.
  [[nodiscard]] Tick tick_before(Tick tick) const;

  /// Reads the keyframe of `tick_before(tick)`, which must exist.
  Result<> read(Tick tick, Keyframe& keyframe) const;

  void forget_after(Tick tick) noexcept { store_.forget_after(tick); }

 private:
  struct Packed {
    Tick tick = 0;
    std::shared_ptr<const Buffer> bytes;  ///< A branch that is kept for an undo shares them.
  };

  KeyframeStore<Packed> store_;
  Keyframe scratch_;
  std::size_t bytes_left_;
  Tick interval_ = 1;
};

}  // namespace rwd

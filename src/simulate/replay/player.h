#pragma once

#include "simulate/reader/tick_reader.h"
#include "simulate/replay/extra_keyframes.h"
#include "simulate/replay/seek.h"
#include "simulate/replay/simulation.h"
#include "snapshot/base/progress.h"

namespace rwd {

/// Plays a recording, checking every digest. A mismatch fails with `diverged`, or with
/// `fingerprint` if the recording comes from another environment.
class Player {
 public:
  /// Is at no tick until `start`, `seek` or `restore`.
  explicit Player(const Recording& recording, std::size_t extra_keyframe_bytes = 0)
      : recording_(&recording), ticks_(recording), extra_(extra_keyframe_bytes) {}

  /// Goes to the first tick by building the Scene. Only a recording without one is restored.
  Result<> start();

  /// Moves to `target` from the nearest keyframe at or before it, or from here if that is nearer.
  Result<SeekStats> seek(Tick target, const Progress& progress = no_progress);

  Result<> restore(const Keyframe& keyframe, RestoreMode mode = RestoreMode::Exact);

  /// Steps forward, and restores nothing.
  Result<> play_to(Tick target, const Progress& progress = no_progress);

  /// One step forward. If there are `events`, what happened is appended to them.
  Result<> step(std::vector<Event>* events = nullptr);

  /// Compares the whole state with a keyframe of the same tick.
  Result<> check_equals(const Keyframe& keyframe);

  /// The state now, valid until the next call.
  Result<const Keyframe*> capture();

  [[nodiscard]] Tick tick() const { return simulation_.tick(); }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] TickReader& ticks() { return ticks_; }

 private:
  Result<> check_digest(std::uint64_t actual, std::uint64_t recorded) const;
  [[nodiscard]] Error diverged(std::string_view how, const Facts& facts) const;

  const Recording* recording_;
  TickReader ticks_;
  Simulation simulation_;
  Keyframe scratch_;
  bool on_track_ = false;
  ExtraKeyframes extra_;
};

/// A warning if the recording's fingerprint is not this process's.
[[nodiscard]] std::vector<std::string> fingerprint_notes(const Recording& recording);

}  // namespace rwd

#pragma once

#include "base/progress.h"
#include "box2d2/replay/body_name.h"
#include "box2d2/replay/extra_keyframes.h"
#include "box2d2/replay/simulation.h"
#include "file/tick_reader.h"
#include "run/seek.h"

namespace rwd {

/// Plays a recording, checking every digest. A mismatch fails with `diverged`, or with
/// `fingerprint` if the recording comes from another environment.
class Player {
 public:
  /// Is at no tick until `start`, `seek` or `restore`.
  explicit Player(const Recording& recording, std::size_t extra_keyframe_bytes = 0)
      : recording_(&recording), ticks_(recording), extra_(extra_keyframe_bytes) {
    simulation_.rules.digests_by_age = recording.header().digests_by_age;
  }

  /// For a player that is to show ticks, rather than to verify them. From the first tick that does
  /// not replay, it follows the stored poses. Without those, it can still show any keyframe.
  void allow_following();

  /// The first tick that it has had to follow.
  [[nodiscard]] std::optional<Tick> first_unreplayed() const;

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

  /// What the scene or the game calls a body of this tick. Valid until the player moves.
  [[nodiscard]] std::string_view name_of(Id body) const {
    return body_name(scene_, simulation_.notes(), body);
  }

  /// The scene that this tick's ids refer to, if the recording has one.
  [[nodiscard]] const std::optional<Scene>& scene() const { return scene_; }

  [[nodiscard]] const Recording& recording() const { return *recording_; }
  [[nodiscard]] bool is_on_track() const { return on_track_; }
  [[nodiscard]] Tick tick() const { return simulation_.tick(); }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] TickReader& ticks() { return ticks_; }

 private:
  Result<> step_as_ruled(std::vector<Event>* events);
  Result<> explain_failed_step(const Error& error) const;
  Result<> arrive();
  Result<std::uint64_t> state_hash();
  Result<> check_digest(std::uint64_t actual, std::uint64_t recorded) const;
  [[nodiscard]] Error diverged(std::string_view how, const Facts& facts) const;

  const Recording* recording_;
  TickReader ticks_;
  Simulation simulation_;
  std::optional<Scene> scene_;
  std::ptrdiff_t switches_before_ = -1;  // Those that had happened when `scene_` was read.
  Keyframe scratch_;
  bool on_track_ = false;
  bool may_follow_ = false;
  ExtraKeyframes extra_;
};

/// A warning if the recording's fingerprint is not this process's.
[[nodiscard]] std::vector<std::string> fingerprint_notes(const Recording& recording);

}  // namespace rwd

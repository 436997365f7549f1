#pragma once

#include <set>

#include "file/tick_reader.h"
#include "run/frame.h"
#include "run/seek.h"

#include "box2d3/state/seen.h"

namespace rwd::box2d3 {

/// What a recording holds of one tick.
struct Moment {
  Seen seen;
  Notes notes;

  /// What `name_body` called it, or else its name in Box2D.
  [[nodiscard]] std::string name_of(Id body) const;

  /// It must outlive the result.
  [[nodiscard]] BodyNames names() const;

  /// Of the bodies that exist.
  [[nodiscard]] std::vector<Pose> poses() const;

  mutable std::set<std::string> names_given{};  // For `names`, which gives views.
};

/// Goes through a recording by its stored changes, and checks each tick against its digest. It
/// simulates nothing, so a mismatch fails with `damaged`.
class Follower {
 public:
  /// Is at no tick until `seek`.
  explicit Follower(const Recording& recording)
      : recording_(recording), ticks_(recording, WithPoses::Yes) {}

  Result<SeekStats> seek(Tick target, const Progress& progress = no_progress);
  Result<> step();

  /// Compares all that can be seen with the keyframe of this tick, which has one and is not the
  /// first.
  Result<> check_keyframe();

  [[nodiscard]] std::optional<Tick> tick() const { return tick_; }
  [[nodiscard]] const Moment& now() const { return now_; }
  [[nodiscard]] const Recording& recording() const { return recording_; }
  [[nodiscard]] TickReader& ticks() { return ticks_; }

 private:
  Result<> restore_keyframe(Tick tick);
  Result<> follow(const TickReader::Step& step);
  Result<> arrive(Tick tick);
  [[nodiscard]] Error at_tick(Tick tick, const Error& error) const;

  const Recording& recording_;
  TickReader ticks_;
  std::optional<Tick> tick_;
  Moment now_;
};

}  // namespace rwd::box2d3

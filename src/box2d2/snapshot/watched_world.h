#pragma once

#include "box2d2/identity/tracker.h"
#include "box2d2/live/mirror.h"
#include "box2d2/snapshot/scenery_edit.h"
#include "rwd/capture.h"

namespace rwd {

/// When the mirror last looked at a world.
enum class Looked : bool { Earlier, JustNow };

/// A game's own world, with a mirror of it.
class WatchedWorld {
 public:
  WatchedWorld(b2World& game_world, bool fixed_scenery)
      : world(game_world), has_fixed_scenery_(fixed_scenery) {}

  /// Brings the mirror up to date. Fails as `capture` does.
  Result<> look();

  /// The same straight after a step that followed a look.
  Result<> look_after_step(Since since);

  /// True for a large level in which nothing has changed, unless an edit of scenery in place. It
  /// is quicker than a look, and leaves the mirror's state alone.
  [[nodiscard]] bool seems_unchanged();

  /// Gives the world the mirror's state, whose identities are `saved`.
  void restore(const Identities& saved, Changes& changes);

  /// A quicker way if those are the tracker's. False, with nothing done, if objects have come or
  /// gone.
  [[nodiscard]] bool restore_values(Looked looked);

  /// Straight after a look: an edit that has broken the promise of fixed scenery, if there was one.
  Result<std::optional<Difference>> find_scenery_edit();

  [[nodiscard]] bool has_fixed_scenery() const { return has_fixed_scenery_; }

  b2World& world;
  Tracker tracker;
  Mirror mirror;

 private:
  [[nodiscard]] bool is_foreground_known();
  Result<> look_at_everything();

  bool has_fixed_scenery_;
  std::uint64_t mirrored_version_ = 0;  // The tracker's, when the mirror last had its objects.
  std::uint32_t restores_seen_ = 0;
  std::optional<Difference> scenery_edit_;
};

}  // namespace rwd

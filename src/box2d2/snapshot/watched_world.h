#pragma once

#include "box2d2/identity/tracker.h"
#include "box2d2/live/mirror.h"
#include "box2d2/live/world_tag.h"
#include "box2d2/snapshot/scenery_edit.h"
#include "box2d2/snapshot/scenery_watch.h"
#include "rwd/capture.h"

namespace rwd {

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

  /// Gives the world the mirror's state, whose identities are `saved`. The mirror must have looked
  /// since the game last had the world, or else know that it has parted from that.
  void restore(const Identities& saved, Changes& changes);

  /// Straight after a look: an edit that has broken the promise of fixed scenery, if there was one.
  Result<std::optional<Difference>> find_scenery_edit();

  [[nodiscard]] bool has_fixed_scenery() const { return has_fixed_scenery_; }

  [[nodiscard]] WorldTag& tag() const { return tag_of(world); }

  b2World& world;
  Tracker tracker;
  Mirror mirror;

 private:
  [[nodiscard]] bool knows_objects() const;
  [[nodiscard]] Tracker::Trust trust_in(Unmoved old);
  Result<bool> look_past_fixed_scenery();
  Result<bool> look_past_unchanged_scenery();
  Result<> look_at_everything();

  bool has_fixed_scenery_;
  std::uint64_t mirrored_version_ = 0;  // The tracker's, when the mirror last had its objects.
  Serial world_serial_ = 0;
  SceneryWatch scenery_;
  std::uint32_t restores_seen_ = 0;
  std::optional<Difference> scenery_edit_;
};

}  // namespace rwd

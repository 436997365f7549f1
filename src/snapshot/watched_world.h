#pragma once

#include "rwd/embed/snapshot.h"
#include "snapshot/box2d/mirror.h"
#include "snapshot/identity/tracker.h"
#include "snapshot/state/compare.h"

namespace rwd {

/// A game's own world, with a mirror of it.
class WatchedWorld {
 public:
  WatchedWorld(b2World& game_world, Recognition recognition, bool fixed_scenery)
      : world(game_world),
        tracker(recognition),
        since_(fixed_scenery ? Since::FixedScenery : Since::Anything) {}

  /// Brings the mirror up to date. Fails as `capture` does.
  Result<> look();

  /// The same straight after a step that followed a look.
  Result<> look_after_step(Since since);

  /// Gives the world the mirror's state, whose identities are `then`. It is quicker if they are
  /// known to be the `same` as the tracker's.
  Result<> restore(const Identities& then, bool same, Changes& changes);

  /// Straight after a look: an edit that has broken the promise of fixed scenery, if there was one.
  Result<std::optional<Difference>> find_scenery_edit();

  [[nodiscard]] bool has_fixed_scenery() const { return since_ == Since::FixedScenery; }

  b2World& world;
  Tracker tracker;
  Mirror mirror;

 private:
  [[nodiscard]] bool is_foreground_known();
  void note_scenery_edit();

  Since since_;
  std::uint64_t mirrored_version_ = 0;  // The tracker's, when the mirror last had its objects.
  std::uint32_t restores_seen_ = 0;
  std::optional<Difference> scenery_edit_;
};

[[nodiscard]] Error scenery_was_edited(Reason reason, Tick tick, const Difference& edit);

}  // namespace rwd

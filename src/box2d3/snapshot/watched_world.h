#pragma once

#include "run/difference.h"

#include "box2d3/live/mirror.h"
#include "box2d3/snapshot/handles.h"

namespace rwd::box2d3 {

/// A game's own world, with a mirror of it.
class WatchedWorld {
 public:
  WatchedWorld(WorldRef game_world, bool fixed_scenery)
      : world(handle_of(game_world)), has_fixed_scenery_(fixed_scenery) {}

  /// Brings the mirror up to date. Fails as `capture` does.
  Result<> look() {
    return look(has_fixed_scenery_ ? Mirror::Scope::PastScenery : Mirror::Scope::Everything);
  }
  Result<> look(Mirror::Scope scope);

  /// Nothing is quicker than a look.
  [[nodiscard]] static bool seems_unchanged() { return false; }

  /// Straight after a look: an edit that has broken the promise of fixed scenery, if there was one.
  Result<std::optional<Difference>> find_scenery_edit();

  [[nodiscard]] bool has_fixed_scenery() const { return has_fixed_scenery_; }
  [[nodiscard]] WorldTag& tag() const { return world.tag(); }

  LiveWorld world;
  Mirror mirror{world};

  /// If there is one, it gets what would take back each look.
  SpliceLog* undo = nullptr;

  /// The image's state, apart from user data and serials. A look that finds another gives a new
  /// number.
  std::uint64_t state_number = 0;

  /// The tag's `restores` when the mirror last had the world's scenery.
  std::uint32_t restores_seen = 0;

 private:
  bool has_fixed_scenery_;
  std::uint64_t last_state_number_ = 0;
};

}  // namespace rwd::box2d3

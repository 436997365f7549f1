#pragma once

#include "box2d2/snapshot/saved_world.h"
#include "box2d2/snapshot/watched_world.h"
#include "rwd/rollback.h"

namespace rwd {

/// The way back from a watched world's present to the moments that were saved: an undo log.
class WorldHistory {
 public:
  /// A saved moment.
  struct Mark {
    std::uint64_t state = 0;
    std::uint64_t identities = 0;
  };

  WorldHistory(WorldRef world, const RollbackOptions& options)
      : watched_(world, options.fixed_scenery) {
    watched_.mirror.trail = &states_;
  }
  WorldHistory(const WorldHistory&) = delete;

  // Each fails with `usage` at a moment at which the ring cannot use the world.
  Result<> check_between_steps();
  Result<> check_no_edit_half_done() const;
  Result<> check_not_in_listener() const;

  Result<Mark> save();
  void forget_before(Mark mark);

  /// Takes the world back, or forward again, as `WatchedWorld::restore` does. The later moments are
  /// lost, unless they are kept.
  enum class Future : bool { Lost, Kept };
  void restore(Mark mark, Future future, Changes& changes);

  /// After the game's `load`, which may have set user data. Box2D 2 keeps no copy of that.
  static void game_has_loaded() {}

  /// Before a moment is saved that is to last, unless `replay` uses up the later ones.
  void forget_future();

  /// Takes only the mirror back, so that the next look finds all that has changed since.
  void rewind_mirror(Mark mark);

  /// The same if the world has gone on from that moment without being saved.
  void leave_unsaved_world(Mark mark);

  // Of saved moments. The world is not touched.
  [[nodiscard]] std::uint64_t checksum(Mark mark, Bytes blob);
  [[nodiscard]] std::uint64_t digest(Mark mark);
  [[nodiscard]] Snapshot snapshot(Mark mark, const Buffer& blob, FloatMode float_mode);
  [[nodiscard]] std::optional<Difference> difference(Mark a, const Buffer& blob_a, Mark b,
                                                     const Buffer& blob_b);

  /// Calls `see(live_state, identities)` with those of that moment. The world is not touched.
  template <class See>
  auto visit(Mark mark, See see) {
    const Mark present = now();
    return watched_.mirror.excursion(
        [&] {
          go_to(mark);
          return see(watched_.mirror.live(), std::as_const(identities_));
        },
        [&, equal = equal_to_tracker_] {
          go_to(present);
          equal_to_tracker_ = equal;
        });
  }

  /// Brings a copy of the moment `from` on to `to`, through the moments that were kept.
  void replay(Mark from, Mark to, SavedWorld& copy);

  [[nodiscard]] WatchedWorld& watched() { return watched_; }

  /// Those of the newest moment, and what would take them back to the one before.
  [[nodiscard]] const Identities& identities() const { return identities_; }
  [[nodiscard]] const IdentitiesDelta& identities_undo() const { return identities_undo_; }

 private:
  [[nodiscard]] Mark now() const { return {states_.position(), identity_trail_.position()}; }
  void go_to(Mark mark);
  void go_back_for_good(Mark mark);
  void apply(IdentitiesDelta& delta);

  WatchedWorld watched_;
  Identities identities_;
  Unmoved equal_to_tracker_;  // The first rows that the tracker had too, at the last save.
  IdentitiesDelta identities_undo_;
  DeltaTrail<StateDelta> states_;
  DeltaTrail<IdentitiesDelta> identity_trail_;
};

}  // namespace rwd

#pragma once

#include "base/on_exit.h"

#include "box2d3/snapshot/watched_world.h"

namespace rwd::box2d3 {

/// The way back from a watched world's present to the moments that were saved: an undo log. Its
/// calls are those of the one for Box2D 2, which describes them.
class WorldHistory {
 public:
  struct Mark {
    std::uint64_t state = 0;       ///< A `state_number`.
    std::uint64_t identities = 0;  ///< The position in the log, which any change moves on.
  };
  enum class Future : bool { Lost, Kept };

  WorldHistory(WorldRef world, const RollbackOptions& options);
  WorldHistory(const WorldHistory&) = delete;

  Result<> check_between_steps() const;

  // Box2D 3 calls a game only while the world is locked.
  static Result<> check_no_edit_half_done() { return {}; }
  static Result<> check_not_in_listener() { return {}; }

  Result<Mark> save();
  void forget_before(Mark mark) { past_.drop_up_to(mark.identities); }
  void forget_future() { future_.drop_up_to(future_.end()); }
  void restore(Mark mark, Future future, Changes& changes);
  void game_has_loaded() const { watched_.world.renew_move_events(); }
  void rewind_mirror(Mark mark);
  void leave_unsaved_world(Mark mark);

  [[nodiscard]] std::uint64_t checksum(Mark mark, Bytes blob);
  [[nodiscard]] std::uint64_t digest(Mark mark);
  [[nodiscard]] Snapshot snapshot(Mark mark, const Buffer& blob, FloatMode float_mode);
  [[nodiscard]] std::optional<Difference> difference(Mark a, const Buffer& blob_a, Mark b,
                                                     const Buffer& blob_b);

  /// Calls `see(image)` with that of the moment.
  auto visit(Mark mark, auto see) {
    const OnExit come_back(
        [this, present = now(), was_away = std::exchange(watched_.mirror.is_on_excursion, true)] {
          go_to(present);
          watched_.mirror.is_on_excursion = was_away;
        });
    go_to(mark);
    return see(watched_.mirror.image());
  }

  void replay(Mark from, Mark to, Image& copy);

  [[nodiscard]] WatchedWorld& watched() { return watched_; }
  [[nodiscard]] const Restored& last_restored() const { return restored_; }

 private:
  [[nodiscard]] Mark now() const { return {watched_.state_number, past_.end()}; }
  void go_to(Mark mark);

  WatchedWorld watched_;
  bool allows_workers_;
  SpliceLog past_;
  SpliceLog future_;
  Restored restored_;
};

}  // namespace rwd::box2d3

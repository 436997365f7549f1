#pragma once

#include "box2d2/snapshot/watched_world.h"
#include "box2d2/snapshot/world_history.h"
#include "box2d2/tape/second_world.h"
#include "box2d2/tape/tape_recorder.h"
#include "file/stored_state.h"
#include "rwd/recorder.h"

namespace rwd {

/// Turns what a game does to its world into GameSteps. Errors say that it happened at `tick`.
class StepRecorder {
 public:
  /// Once `watched` is gone, only `step_unrecorded` may be called.
  StepRecorder(WatchedWorld& watched, const RecorderOptions& options, bool of_ring)
      : world_(watched.world),
        watched_(watched),
        options_(options),
        of_ring_(of_ring),
        tape_(watched.world, watched.tracker.ids(), options.tape) {}

  /// Steps the world with the arguments in `step`, even if it fails, and fills in the rest of that.
  /// The edits are all that has changed since the mirror's last look. `begins` is called once the
  /// step has those.
  Result<> step(Tick tick, GameStep& step, Notes& news, const std::function<Result<>()>& begins);

  /// For edits that no step follows: those that the mirror's last look has found.
  Result<> note_edits(Tick tick, GameStep& step, Notes& news) const;

  void step_unrecorded(const StepArguments& arguments) { step_untaped(world_, arguments); }

  /// Whether the world has made a step since the trace was wiped.
  [[nodiscard]] bool has_trace_of_step() const { return rwd::has_trace_of_step(world_); }
  void wipe_trace_of_step() { rwd::wipe_trace_of_step(world_); }

  /// Fills in what a header says of the engine.
  static void describe_engine(Header& header);

  // Of the state that the mirror is at.

  [[nodiscard]] StoredState state() const { return watched_.mirror.state(); }
  [[nodiscard]] StepResult result() const;
  [[nodiscard]] Patch whole_patch() const;

  /// Fails with `non_finite` or `limit` if no recording can start from it.
  Result<> check_first_state(Tick tick) const;

  /// Notes all of a ring's user data. With `replaces`, that of another state may have been noted.
  static void note_user_data(const WorldHistory& history, bool replaces, Notes& news);

  /// Notes that which its last save has found changed.
  static void note_new_user_data(const WorldHistory& history, Notes& news);

  /// Asks the game for the names of its bodies, as far as they still exist.
  void name_first_bodies(Notes& news);

  /// Asks for all names again. An empty one is included, to replace the old.
  [[nodiscard]] Notes rename_bodies() const;

 private:
  using Reach = TapeRecorder::Reach;

  Result<> look_after_step(const GameStep& step, Reach reach, Notes& news);
  /// Those with ids from `first` to before `end`.
  void name_bodies(Id first, Notes& news, Id end = no_id) const;
  void name_new_bodies(Notes& news) const;
  Result<> check_step(Tick tick, const GameStep& step);
  Result<> correct(Tick tick, GameStep& step);
  void note_moved(std::vector<PoseChange>& moved) const;
  SecondWorld& second_world();

  b2World& world_;
  WatchedWorld& watched_;
  const RecorderOptions& options_;
  bool of_ring_;
  TapeRecorder tape_;
  std::optional<SecondWorld> second_world_;  // Once a step has needed it.
};

}  // namespace rwd

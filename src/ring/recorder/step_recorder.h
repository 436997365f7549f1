#pragma once

#include "box2d2/snapshot/watched_world.h"
#include "box2d2/tape/second_world.h"
#include "box2d2/tape/tape_recorder.h"
#include "rwd/recorder.h"

namespace rwd {

/// Turns what a game does to its world into GameSteps. Errors say that it happened at `tick`.
class StepRecorder {
 public:
  /// Both must outlive it.
  StepRecorder(WatchedWorld& watched, const RecorderOptions& options)
      : watched_(watched),
        options_(options),
        tape_(watched.world, watched.tracker.ids(), options.tape) {}

  /// Steps the world with the arguments in `step`, even if it fails, and fills in the rest of that.
  /// The edits are all that has changed since the mirror's last look. `begins` is called once the
  /// step has those.
  Result<> step(Tick tick, GameStep& step, Notes& news, const std::function<Result<>()>& begins);

  /// For edits that no step follows: those that the mirror's last look has found.
  Result<> note_edits(Tick tick, GameStep& step, Notes& news) const;

  /// Asks the game for the names of the bodies with ids from `first` to before `end`.
  void name_bodies(Id first, Notes& news, Id end = no_id) const;

  /// Asks for all names again. An empty one is included, to replace the old.
  [[nodiscard]] Notes rename_bodies() const;

 private:
  using Reach = TapeRecorder::Reach;

  Result<> look_after_step(const GameStep& step, Reach reach, Notes& news);
  void name_new_bodies(Notes& news) const;
  Result<> check_step(Tick tick, const GameStep& step);
  Result<> correct(Tick tick, GameStep& step);
  void note_moved(std::vector<PoseChange>& moved) const;
  SecondWorld& second_world();

  WatchedWorld& watched_;
  const RecorderOptions& options_;
  TapeRecorder tape_;
  std::optional<SecondWorld> second_world_;  // Once a step has needed it.
};

/// Fails with `non_finite` or `limit` for a world that no recording can start from.
Result<> check_first_state(const State& state, Tick tick);

}  // namespace rwd

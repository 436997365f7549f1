#pragma once

#include "record/tape/tape_recorder.h"
#include "rwd/embed/recorder.h"
#include "snapshot/identity/tracker.h"

namespace rwd {

/// Turns what a game does to its world into GameSteps. Errors say that it happened at `tick`.
class StepRecorder {
 public:
  /// The tracker and the options must outlive it.
  StepRecorder(b2World& world, Tracker& tracker, const RecorderOptions& options)
      : world_(world),
        tracker_(tracker),
        options_(options),
        tape_(world, tracker.ids(), options.tape == Tape::Full) {}

  /// Steps the world with the arguments in `step`, even if it fails, and fills in the rest of that.
  /// `last` is the state that the game has edited since. `after` may be the same object.
  Result<> step(const State& last, Tick tick, GameStep& step, Notes& news, State& after);

  /// For edits that no step follows. `now` must be the tracker's last capture.
  Result<> note_edits(const State& last, const State& now, Tick tick, GameStep& step,
                      Notes& news) const;

  /// Asks the game for the names of the bodies with ids from `first` to before `end`.
  void name_bodies(Id first, Notes& news, Id end = UINT32_MAX) const;

  /// Asks for all names again. An empty one is included, to replace the old.
  [[nodiscard]] Notes rename_bodies() const;

 private:
  b2World& world_;
  Tracker& tracker_;
  const RecorderOptions& options_;
  TapeRecorder tape_;
  State edited_;
  std::vector<Pose> poses_;
};

/// Fails with `non_finite` for a world that no recording can start from.
Result<> check_first_state(const State& state, Tick tick);

}  // namespace rwd

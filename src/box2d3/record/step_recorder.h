#pragma once

#include <functional>

#include "file/stored_state.h"
#include "rwd/recorder.h"

#include "box2d3/snapshot/world_history.h"

namespace rwd::box2d3 {

/// Turns what a game does to its world into GameSteps. Its calls are those of the one for Box2D 2,
/// which describes them.
class StepRecorder {
 public:
  StepRecorder(WatchedWorld& watched, const RecorderOptions& options, bool of_ring);

  Result<> step(Tick tick, GameStep& step, Notes& news, const std::function<Result<>()>& begins);
  Result<> note_edits(Tick tick, GameStep& step, Notes& news);
  void step_unrecorded(const StepArguments& arguments) const;

  [[nodiscard]] bool has_trace_of_step() { return step_count() != steps_when_wiped_; }
  void wipe_trace_of_step() { steps_when_wiped_ = step_count(); }

  void describe_engine(Header& header) const;

  [[nodiscard]] StoredState state() { return seen().keyframe; }
  [[nodiscard]] StepResult result();
  [[nodiscard]] Patch whole_patch();
  Result<> check_first_state(Tick tick);

  // The rows have their user data.
  static void note_user_data(const WorldHistory& /*history*/, bool /*replaces*/, Notes& /*news*/) {}
  static void note_new_user_data(const WorldHistory& /*history*/, Notes& /*news*/) {}

  void name_first_bodies(Notes& news);
  [[nodiscard]] Notes rename_bodies();

 private:
  /// Of the state that the mirror is at.
  SeenWorld& seen();

  [[nodiscard]] std::uint64_t step_count();
  void name_body(std::size_t slot, Notes& news);
  Result<> check_size(Tick tick);

  LiveWorld world_;  // Its own, since it steps the world when the ring is gone too.
  WatchedWorld& watched_;
  const RecorderOptions& options_;
  int workers_ = world_.check_between_steps() ? world_.worker_count() : 1;
  std::uint64_t steps_when_wiped_ = 0;
  std::vector<std::size_t> new_bodies_;  // Kept for its memory.
};

}  // namespace rwd::box2d3

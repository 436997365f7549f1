#pragma once

#include "ring/recorder/game_recording.h"

namespace rwd {

/// Each step is a tick, and is written at once.
class WorldRecording final : public GameRecording {
 public:
  /// What to make of a ring that rolls the world back, so that it steps through some ticks twice.
  /// `record -- PROGRAM` takes every step, since it cannot reach the ring.
  enum class Rollbacks : bool { Refuse, Record };

  WorldRecording(WorldRef world, std::string path, RecorderOptions options,
                 Rollbacks rollbacks = Rollbacks::Refuse);
  ~WorldRecording() override { static_cast<void>(finish()); }

  void step(const StepArguments& arguments) override;
  void attach(Bytes bytes) override;
  Result<> close(std::optional<Tick> last_tick) override;
  [[nodiscard]] Tick tick() const override { return recorded_; }

 private:
  Result<> write_up_to_now() override { return {}; }
  Result<> start();
  [[nodiscard]] Result<> check_no_rollback() const;
  Result<> record_step();
  Result<> check_scenery();

  Rollbacks rollbacks_;
  WatchedWorld watched_;
  StepRecorder steps_;
  Input input_{.game = GameStep()};
  Tick recorded_ = 0;
  std::uint32_t restores_seen_ = 0;
  std::uint32_t rollbacks_before_ = 0;
};

}  // namespace rwd

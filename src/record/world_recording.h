#pragma once

#include "record/game_recording.h"
#include "record/step_recorder.h"

namespace rwd {

/// Each step is a tick, and is written at once.
class WorldRecording final : public GameRecording {
 public:
  WorldRecording(b2World& world, std::string path, RecorderOptions options,
                 Recognition recognition = recognition::recorder);
  ~WorldRecording() override { static_cast<void>(finish()); }

  void step(float time_step, int velocity_iterations, int position_iterations) override;
  void attach(Bytes bytes) override;
  Result<> close(Tick last_tick) override;
  [[nodiscard]] Tick tick() const override { return recorded_; }

 private:
  Result<> start();
  Result<> record_step();
  Result<> check_scenery();

  WatchedWorld watched_;
  StepRecorder steps_;
  Input input_{.game = GameStep()};
  Tick recorded_ = 0;
  std::uint32_t restores_seen_ = 0;
};

}  // namespace rwd

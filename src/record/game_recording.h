#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/format/writer.h"
#include "record/tape/tape_recorder.h"
#include "rwd/embed/recorder.h"
#include "snapshot/identity/tracker.h"

namespace rwd {

/// The recording of a world that a program steps itself. `Recorder` documents the calls.
class GameRecording {
 public:
  GameRecording(b2World& world, std::string path, RecorderOptions options,
                Recognition recognition = recognition::recorder);
  GameRecording(const GameRecording&) = delete;
  ~GameRecording() { static_cast<void>(close()); }

  void step(float time_step, int velocity_iterations, int position_iterations);
  Result<> close();

  [[nodiscard]] const Result<>& status() const { return status_; }
  [[nodiscard]] Tick tick() const { return recorded_; }

 private:
  Result<> start();
  Result<> before_step();
  Result<> after_step();
  void stop_on(const Result<>& result);

  b2World& world_;
  std::string path_;
  RecorderOptions options_;
  Tracker tracker_;
  TapeRecorder tape_;
  std::optional<Writer> writer_;
  Keyframe last_;  // After the last step.
  State edited_;   // Before this one.
  Input input_{.game = GameStep()};
  std::vector<Pose> poses_;
  Tick recorded_ = 0;
  Result<> status_;
  bool closed_ = false;
};

}  // namespace rwd

#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "rwd/core/result.h"

class b2World;

namespace rwd {

/// How much a recorder watches while the game's listener or filter runs.
enum class Tape : std::uint8_t {
  Near,  ///< What is near the contact. Its cost grows with the number of callbacks.
  Full,  ///< Everything. Its cost grows with callbacks times bodies.
};

struct RecorderOptions {
  std::string name = "game";
  Tick keyframe_interval = 50;  ///< 0 keeps only the first.
  Tick flush_interval = 50;     ///< The most steps that a crash can lose.
  Tape tape = Tape::Near;
  bool keep_file_open = true;  ///< False suits a program that closes descriptors not its own.
};

class GameRecording;

/// Records a world that the program steps itself, so that it replays with none of the program's
/// code. It never changes what the program computes.
class Recorder {
 public:
  /// Tick 0 is the world as the first `step` finds it. The file is `PATH.partial` until `close`.
  Recorder(b2World& world, std::string path, RecorderOptions options = {});
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;

  /// Closes, and drops any error. The world may be gone by then.
  ~Recorder();

  /// Takes the place of `world.Step`. It always steps the world, also once recording has stopped.
  void step(float time_step, int velocity_iterations, int position_iterations);

  /// Why recording stopped early, if it did: `io`, `non_finite`, `limit`, or an error of `capture`.
  /// The ticks before that stay in `PATH.partial`.
  Result<> status() const;

  /// Finishes the file and gives it its name. Fails with `status()`, with `io`, or with `usage` if
  /// there was no step.
  Result<> close();

  /// How many steps have been recorded.
  [[nodiscard]] Tick tick() const;

 private:
  std::unique_ptr<GameRecording> recording_;
};

}  // namespace rwd

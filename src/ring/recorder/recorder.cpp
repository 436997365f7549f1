#include "rwd/recorder.h"

#include "base/on_exit.h"
#include "file/copy.h"
#include "ring/recorder/ring_recording.h"
#include "ring/recorder/world_recording.h"
#include "run/float_mode.h"

namespace rwd {
namespace {

void step_once(GameRecording& recording, const StepArguments& arguments) {
  const bool was_stepping = std::exchange(recording.is_stepping, true);
  const OnExit end([&] { recording.is_stepping = was_stepping; });
  recording.step(arguments);
}

}  // namespace

Recorder::Recorder(WorldRef world, std::string path, RecorderOptions options)
    : recording_(std::make_unique<WorldRecording>(world, std::move(path), std::move(options))) {}

Recorder::Recorder(Rollback& ring, std::string path, RecorderOptions options)
    : recording_(
          std::make_unique<RingRecording>(*ring.ring_, std::move(path), std::move(options))) {}

Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

#if RWD_BOX2D == 3
void Recorder::step(float time_step, int sub_steps) {
  step_once(*recording_, {time_step, sub_steps, 0, current_float_mode()});
}
#else
void Recorder::step(float time_step, int velocity_iterations, int position_iterations) {
  step_once(*recording_,
            {time_step, velocity_iterations, position_iterations, current_float_mode()});
}
#endif

void Recorder::attach(Bytes bytes) { recording_->attach(bytes); }
Result<> Recorder::status() const { return recording_->status(); }

Result<> Recorder::save(const std::string& path) {
  RWD_TRY(recording_->check_not_stepping());
  return recording_->save(path);
}

Result<> Recorder::close() {
  RWD_TRY(recording_->check_not_stepping());
  return recording_->close(std::nullopt);
}

Result<> Recorder::close(Tick last_tick) {
  RWD_TRY(recording_->check_not_stepping());
  return recording_->close(last_tick);
}

Tick Recorder::tick() const { return recording_->tick(); }

Result<> recover(const std::string& partial_path, const std::string& path) {
  RWD_LET(saved, salvage(partial_path, path));
  return saved.finish("recovered");
}

}  // namespace rwd

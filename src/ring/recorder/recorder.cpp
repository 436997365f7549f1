#include "rwd/recorder.h"

#include "base/on_exit.h"
#include "file/copy.h"
#include "ring/recorder/ring_recording.h"
#include "ring/recorder/world_recording.h"

namespace rwd {

Recorder::Recorder(b2World& world, std::string path, RecorderOptions options)
    : recording_(std::make_unique<WorldRecording>(world, std::move(path), std::move(options))) {}

Recorder::Recorder(Rollback& ring, std::string path, RecorderOptions options)
    : recording_(
          std::make_unique<RingRecording>(*ring.ring_, std::move(path), std::move(options))) {}

Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::step(float time_step, int velocity_iterations, int position_iterations) {
  const bool was_stepping = std::exchange(recording_->is_stepping, true);
  const OnExit end([&] { recording_->is_stepping = was_stepping; });
  recording_->step(time_step, velocity_iterations, position_iterations);
}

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

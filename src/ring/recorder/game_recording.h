#pragma once

#include <optional>
#include <string>
#include <vector>

#include "file/recording_file.h"
#include "file/step_result.h"
#include "ring/recorder/engine.h"
#include "ring/recorder/running_notes.h"
#include "rwd/recorder.h"

namespace rwd {

/// The recording of a world that a program steps itself. `Recorder` documents the calls. This part
/// keeps the file, and a subclass says what a tick is.
class GameRecording {
 public:
  GameRecording(const GameRecording&) = delete;
  virtual ~GameRecording() = default;

  virtual void step(const StepArguments& arguments) = 0;
  virtual void attach(Bytes bytes) = 0;
  virtual Result<> close(std::optional<Tick> last_tick) = 0;
  [[nodiscard]] virtual Tick tick() const = 0;
  Result<> save(const std::string& path);

  [[nodiscard]] const Result<>& status() const { return status_; }

  /// Fails with `usage` in a callback of `step`, which still needs the file.
  [[nodiscard]] Result<> check_not_stepping() const;

  bool is_stepping = false;

  /// Whether `status` should tell of the partial file.
  Lifetime lifetime = Lifetime::Lasting;

 protected:
  GameRecording(std::string path, RecorderOptions options, bool ring)
      : file_(std::move(path), options.keep_ticks, options.keep_file_open),
        options_(std::move(options)),
        ring_(ring) {}

  /// From the state that the mirror of `steps` is at.
  Result<> begin(Tick first_tick, StepRecorder& steps, Notes notes);

  /// Gives `take` the state of a tick.
  using ShowOnlyState = std::function<Result<>(const std::function<Result<>(StoredState)>& take)>;

  /// Adds the tick that the input has made. If it lies beyond the next one, the input must begin
  /// with a whole state. Only a ring's ticks have blobs. Now and then, `show` is asked for the
  /// tick's state.
  Result<> append(Tick made, Input& input, StepResult result, const ShowOnlyState& show,
                  Bytes blob = {});

  /// If that is an error, recording ends with it.
  void stop_on(const Result<>& result);

  /// Closes the file after the last tick that was appended.
  Result<> finish();

  /// Why `close` cannot end the file at this tick.
  [[nodiscard]] Error cannot_end_at(Tick last_tick, Tick earliest, Tick latest) const;

  [[nodiscard]] bool is_recording() const { return status_ && !closed_; }
  [[nodiscard]] bool has_begun() const { return file_.has_begun(); }
  [[nodiscard]] const std::string& path() const { return file_.path(); }
  [[nodiscard]] const RecorderOptions& options() const { return options_; }
  [[nodiscard]] Tick flush_interval() const { return std::max<Tick>(options_.flush_interval, 1); }

  RecordingFile file_;
  RunningNotes notes_;  // Of the last tick that was appended.

 private:
  /// Before a copy is made: gives the file all ticks up to now, and no stale one.
  virtual Result<> write_up_to_now() = 0;

  RecorderOptions options_;
  bool ring_;
  Result<> status_;
  bool closed_ = false;
};

}  // namespace rwd

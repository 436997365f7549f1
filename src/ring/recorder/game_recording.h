#pragma once

#include <optional>
#include <string>
#include <vector>

#include "box2d2/state/live_state.h"
#include "file/writer.h"
#include "rwd/recorder.h"

namespace rwd {

/// The recording of a world that a program steps itself. `Recorder` documents the calls. This part
/// keeps the file, and a subclass says what a tick is.
class GameRecording {
 public:
  GameRecording(const GameRecording&) = delete;
  virtual ~GameRecording() = default;

  virtual void step(float time_step, int velocity_iterations, int position_iterations) = 0;
  virtual void attach(Bytes bytes) = 0;
  virtual Result<> close(std::optional<Tick> last_tick) = 0;
  [[nodiscard]] virtual Tick tick() const = 0;

  [[nodiscard]] const Result<>& status() const { return status_; }

  /// Whether `status` should tell of the partial file.
  Lifetime lifetime = Lifetime::Lasting;

 protected:
  GameRecording(std::string path, RecorderOptions options, bool ring)
      : path_(std::move(path)), options_(std::move(options)), ring_(ring) {}

  /// `begin` does this if it has not been done.
  Result<> create_file();

  Result<> begin(Tick first_tick, const State& state, Notes notes);

  /// Of a tick that the state is at.
  [[nodiscard]] StepResult result_of(LiveState& state) const;

  /// Gives `take` the state of a tick.
  using ShowOnlyState = std::function<Result<>(const std::function<Result<>(const State&)>& take)>;

  /// Adds the tick that the input has made. If it is not the next one, the input must begin with a
  /// whole state. Only a ring's ticks have blobs. Now and then, `show` is asked for the tick's
  /// state.
  Result<> append(Tick made, Input& input, StepResult result, const ShowOnlyState& show,
                  Bytes blob = {});

  /// If that is an error, recording ends with it.
  void stop_on(const Result<>& result);

  /// Closes the file after the last tick that was appended.
  Result<> finish();

  /// Closes it under another name, so that `begin` can start a new one.
  Result<> finish_aside();

  /// Why `close` cannot end the file at this tick.
  [[nodiscard]] Error cannot_end_at(Tick last_tick, Tick earliest) const;

  [[nodiscard]] bool is_recording() const { return status_ && !closed_; }
  [[nodiscard]] bool has_begun() const { return writer_.has_value(); }
  [[nodiscard]] Tick last_written() const { return last_written_; }
  /// Once it has begun.
  [[nodiscard]] const Writer& writer() const { return *writer_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const RecorderOptions& options() const { return options_; }

 private:
  void drop_file();
  void forget_notes_of_the_gone(const State& state);

  std::string path_;
  RecorderOptions options_;
  bool ring_;
  std::optional<OutputFile> file_;  // Until the writer takes it.
  std::optional<Writer> writer_;
  Notes notes_;  // Those of the last tick in the file, and some of objects that are gone.
  std::size_t living_notes_ = 0;   // How many there were when those were last dropped.
  Tick last_written_ = INT64_MIN;  // By `append`.
  Result<> status_;
  bool closed_ = false;
};

}  // namespace rwd

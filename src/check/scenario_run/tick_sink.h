#pragma once

#include <optional>

#include "base/progress.h"
#include "file/step_result.h"
#include "file/writer.h"

namespace rwd {

/// Hears each tick of a run once and in order, whatever else the run does. It may stop the run by
/// failing.
class TickSink {
 public:
  virtual ~TickSink() = default;

  /// Only for a run from a scene. One that continues from a keyframe starts with `step`.
  virtual Result<> begin(const Keyframe& /*first*/) { return {}; }

  /// It may ask `show` for the state of a tick for which it `wants_keyframe`.
  virtual Result<> step(const Input& input, const StepResult& result, const ShowState& show) = 0;
  /// Called after a step that only repeats a tick, so that the run is not taken for hung.
  virtual Result<> busy() = 0;
  [[nodiscard]] virtual bool wants_keyframe(Tick /*tick*/) const { return false; }
};

/// Keeps only the digests, from tick 0 on, and a hash of the whole state at one tick.
class DigestSink final : public TickSink {
 public:
  explicit DigestSink(Progress progress = no_progress, std::optional<Tick> checksum_tick = {})
      : progress_(std::move(progress)), checksum_tick_(checksum_tick) {}

  Result<> begin(const Keyframe& first) override;
  Result<> step(const Input& input, const StepResult& result, const ShowState& show) override;
  Result<> busy() override;
  [[nodiscard]] bool wants_keyframe(Tick tick) const override { return tick == checksum_tick_; }

  std::vector<std::uint64_t> digests;
  std::optional<std::uint64_t> checksum;

 private:
  Progress progress_;
  std::optional<Tick> checksum_tick_;
};

/// Writes the ticks to a recording.
class FileSink final : public TickSink {
 public:
  /// Makes the file at `begin`. It gets keyframes at the header's interval, and at
  /// `extra_keyframes`.
  FileSink(std::string path, Header header, std::vector<Tick> extra_keyframes, Progress progress)
      : path_(std::move(path)),
        header_(std::move(header)),
        extra_keyframes_(std::move(extra_keyframes)),
        progress_(std::move(progress)) {}

  /// Goes on with a file that has ticks already.
  FileSink(Writer writer, Progress progress)
      : progress_(std::move(progress)), writer_(std::move(writer)) {}

  Result<> begin(const Keyframe& first) override;
  Result<> step(const Input& input, const StepResult& result, const ShowState& show) override;
  Result<> busy() override;
  [[nodiscard]] bool wants_keyframe(Tick tick) const override {
    return writer_->wants_keyframe(tick);
  }

  /// Finishes the file, or after a run that failed, keeps it under its partial name.
  Result<const Writer*> close(const Result<>& ran, Lifetime lifetime = Lifetime::Lasting);

 private:
  std::string path_;
  Header header_;
  std::vector<Tick> extra_keyframes_;
  Progress progress_;
  std::optional<Writer> writer_;
};

}  // namespace rwd

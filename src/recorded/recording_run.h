#pragma once

#include "file/step_result.h"
#include "file/tick_reader.h"
#include "run/world_run.h"

namespace rwd {

/// The part of a run that a recording gives without its engine.
class RecordingRun : public WorldRun {
 public:
  RecordingRun(Recording recording, bool is_snapshot);

  [[nodiscard]] const About& about() const final { return about_; }
  [[nodiscard]] const TickIndex& ticks() const final { return recording_; }
  [[nodiscard]] const Recording& recording() const final { return recording_; }

  Result<std::optional<RunTick>> next() final;
  Result<RunTick> at(Tick tick) final;
  Result<std::uint64_t> chain_at(Tick tick) final { return reader_.chain_at(tick); }
  Result<std::vector<std::uint8_t>> blob_at(Tick tick) final { return reader_.blob_at(tick); }
  Result<Inputs> inputs_from(Tick tick) final;

 private:
  /// The `state_hash` that the tick of this keyframe has.
  [[nodiscard]] virtual std::uint64_t hash_in(const Keyframe& keyframe) const = 0;
  [[nodiscard]] virtual std::vector<NamedEvent> commands_in(const Input& input,
                                                            Tick tick) const = 0;

  [[nodiscard]] bool is_game() const { return header_.source != Source::Commands; }
  Result<StepResult> result_at(Tick tick);
  Result<StepResult> first_result();

  Recording recording_;
  const Header& header_;
  About about_;
  TickReader reader_{recording_};  // It never needs the poses.
  Tick next_tick_;
};

}  // namespace rwd

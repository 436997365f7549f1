#include "recorded/recording_run.h"

#include "base/fail.h"
#include "run/patch.h"

namespace rwd {

RecordingRun::RecordingRun(Recording recording, bool is_snapshot)
    : recording_(std::move(recording)),
      header_(recording_.header()),
      about_{.name = header_.name,
             .engine = header_.engine == Engine::Box2d3 ? "Box2D 3" : "Box2D 2",
             .seed = is_game() ? std::nullopt : std::optional(header_.seed),
             .is_ring = header_.ring,
             .is_snapshot = is_snapshot,
             .can_be_simulated = header_.engine == Engine::Box2d2},
      next_tick_(recording_.first_tick()) {}

Result<std::optional<RunTick>> RecordingRun::next() {
  if (next_tick_ > recording_.last_tick()) return std::optional<RunTick>();
  RWD_LET(stored, at(std::exchange(next_tick_, recording_.tick_after(next_tick_))));
  return std::optional(std::move(stored));
}

Result<RunTick> RecordingRun::at(Tick tick) {
  RWD_LET(result, tick == recording_.first_tick() ? first_result() : result_at(tick));
  RunTick stored{tick, result.digest};
  if (is_game()) stored.state_hash = {header_.summed_hashes ? 2 : 1, result.state_hash};
  if (header_.ring) stored.blob_hash = result.hashes.blob;
  if (header_.digests_by_age) {
    stored.digest_by_age = result.digest;
  } else if (header_.ring) {
    stored.digest_by_age = result.hashes.digest_by_age;
  }
  return stored;
}

Result<WorldRun::Inputs> RecordingRun::inputs_from(Tick tick) {
  if (tick == recording_.last_tick()) return Inputs();
  RWD_LET(step, reader_.step_from(tick));
  return Inputs{has_input(step.input), seconds_in(step.input), commands_in(step.input, tick)};
}

Result<StepResult> RecordingRun::result_at(Tick tick) {
  RWD_LET(made, reader_.step_from(tick - 1));
  return made.result;
}

Result<StepResult> RecordingRun::first_result() {
  StepResult result{.digest = header_.first_digest,
                    .state_hash = header_.first_hashes.state,
                    .hashes = header_.first_hashes};
  if (!is_game() || header_.ring) return result;
  Keyframe first;
  RWD_TRY(recording_.read_keyframe(recording_.first_tick(), first));
  result.state_hash = hash_in(first);
  return result;
}

}  // namespace rwd

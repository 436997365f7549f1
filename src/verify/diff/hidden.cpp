#include "verify/diff/hidden.h"

#include "snapshot/base/fail.h"

namespace rwd {
namespace {

Result<bool> differ_at(RunPair& runs, Tick tick) {
  const auto replays_differ = [&] { return !runs.are_equal_at(tick).value_or(true); };
  const Recording& a = runs.a.recording();
  const Recording& b = runs.b.recording();
  if (runs.is_filtered()) return replays_differ();
  if (a.header().ring && b.header().ring) {
    RWD_LET(hashes_a, runs.a.ticks().hashes_at(tick));
    RWD_LET(hashes_b, runs.b.ticks().hashes_at(tick));
    return hashes_a.state != hashes_b.state;
  }
  if (tick == runs.first_tick()) return replays_differ();
  RWD_LET(step_a, runs.a.ticks().step_from(tick - 1));
  RWD_LET(step_b, runs.b.ticks().step_from(tick - 1));
  if (step_a.input.game && step_b.input.game) {
    return a.header().summed_hashes == b.header().summed_hashes
               ? step_a.result.state_hash != step_b.result.state_hash
               : replays_differ();
  }
  const bool is_stored = a.keyframe_before(tick) == tick && b.keyframe_before(tick) == tick;
  return (is_stored || first_difference(step_a.input, step_b.input)) && replays_differ();
}

}  // namespace

Result<std::optional<Tick>> find_hidden_tick(RunPair& runs, Tick last, const Progress& progress) {
  for (Tick tick = runs.common_tick_from(runs.first_tick()); tick <= last;
       tick = runs.common_tick_from(tick + 1)) {
    RWD_LET(differ, differ_at(runs, tick));
    RWD_TRY(runs.read_error());
    if (differ) return std::optional(tick);
    RWD_TRY(progress(tick, last));
  }
  return std::optional<Tick>();
}

}  // namespace rwd

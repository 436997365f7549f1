#include "box2d2/cause/replayed_causes.h"

#include "base/fail.h"

namespace rwd {
namespace {

/// Takes no replay, but pairs no objects either, so it can only show that two states are equal.
bool have_equal_keyframes(const Recording& a, const Recording& b, Tick tick) {
  Keyframe of_a;
  Keyframe of_b;
  return a.keyframe_before(tick) == tick && b.keyframe_before(tick) == tick &&
         a.read_keyframe(tick, of_a) && b.read_keyframe(tick, of_b) &&
         !first_differing_row(of_a.state, of_b.state);
}

Result<bool> differ_at(RunPair& runs, Tick tick, std::optional<Tick>& unjudged) {
  const Recording& a = runs.a.recording();
  const Recording& b = runs.b.recording();
  const auto replays_differ = [&] {
    const std::optional<bool> are_equal = runs.are_equal_at(tick);
    if (!are_equal && !unjudged && !have_equal_keyframes(a, b, tick)) unjudged = tick;
    return !are_equal.value_or(true);
  };
  if (runs.is_filtered()) return replays_differ();
  if (a.header().ring && b.header().ring) {
    RWD_LET(hashes_a, runs.a.ticks().hashes_at(tick));
    RWD_LET(hashes_b, runs.b.ticks().hashes_at(tick));
    return hashes_a.state != hashes_b.state;
  }
  if (tick == runs.first_tick()) {
    // If games cannot be replayed here, the hashes of their next tick still cover this one.
    const bool are_games =
        a.header().source != Source::Commands && b.header().source != Source::Commands;
    return are_games ? !runs.are_equal_at(tick).value_or(true) : replays_differ();
  }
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

Result<HiddenSearch> find_hidden_tick(RunPair& runs, Tick last, const Progress& progress) {
  HiddenSearch found;
  for (Tick tick = runs.common_tick_from(runs.first_tick()); tick <= last;
       tick = runs.common_tick_from(tick + 1)) {
    RWD_LET(differ, differ_at(runs, tick, found.unjudged));
    RWD_TRY(runs.read_error());
    if (differ) return HiddenSearch{tick};
    RWD_TRY(progress(tick, last));
  }
  return found;
}

}  // namespace rwd

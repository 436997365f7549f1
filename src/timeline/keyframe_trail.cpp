#include "timeline/keyframe_trail.h"

#include "base/fail.h"

namespace rwd {

void KeyframeTrail::start(const Keyframe& first, std::size_t count) {
  whole_ = first;
  marks_.reserve(count, {first.tick, trail_.position(), first.notes});
  marks_.commit();
}

Result<> KeyframeTrail::stage(const Simulation& simulation) {
  RWD_TRY(simulation.capture(captured_));
  diff_states(at_or_before(INT64_MAX).state, captured_.state, delta_);
  trail_.forget_future();
  trail_.forget_before(marks_[0].position);
  apply_delta(delta_, whole_.state);
  trail_.add(delta_);
  Mark& mark = marks_.stage();
  mark.tick = captured_.tick;
  mark.position = trail_.position();
  mark.notes = captured_.notes;
  return {};
}

const Keyframe& KeyframeTrail::at_or_before(Tick tick) const {
  const Mark& mark = *marks_.at_or_before(tick);
  trail_.go_to(mark.position, [&](StateDelta& delta) { apply_delta(delta, whole_.state); });
  whole_.tick = mark.tick;
  whole_.notes = mark.notes;
  return whole_;
}

}  // namespace rwd

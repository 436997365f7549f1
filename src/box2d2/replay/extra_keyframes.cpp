#include "box2d2/replay/extra_keyframes.h"

#include "base/fail.h"
#include "file/codec.h"

namespace rwd {

Result<> ExtraKeyframes::offer(const Simulation& simulation, Tick last_tick) {
  const Tick tick = simulation.tick();
  if (bytes_left_ == 0 || tick - tick_before(tick) < interval_) return {};
  RWD_TRY(simulation.capture(scratch_));
  Buffer bytes;
  // Running out of room only makes seeks slower.
  if (!encode(scratch_, bytes) || bytes.size() >= bytes_left_) {
    bytes_left_ = 0;
    return {};
  }
  bytes.shrink_to_fit();
  bytes_left_ -= bytes.size();
  // A keyframe may grow with the world, so spread the remaining memory over the remaining ticks
  // anew.
  interval_ = 1 + (last_tick - tick) * std::ssize(bytes) / static_cast<Tick>(bytes_left_);
  store_.stage() = {tick, std::make_shared<const Buffer>(std::move(bytes))};
  store_.commit();
  return {};
}

Tick ExtraKeyframes::tick_before(Tick tick) const {
  const Packed* packed = store_.at_or_before(tick);
  return packed != nullptr ? packed->tick : -1;
}

Result<> ExtraKeyframes::read(Tick tick, Keyframe& keyframe) const {
  return decode(*store_.at_or_before(tick)->bytes, keyframe);
}

}  // namespace rwd

#include "timeline/history.h"

#include "base/fail.h"
#include "box2d2/tape/fingerprint.h"
#include "file/writer.h"

namespace rwd {

void History::start(std::size_t capacity, Tick keyframe_interval, const Keyframe& first,
                    std::size_t projection_size) {
  constexpr std::size_t usual_commands = 4;
  capacity_ = static_cast<Tick>(capacity);
  interval_ = keyframe_interval;
  oldest_ = newest_ = first.tick;
  entries_.resize(capacity_ + interval_ + 1);
  for (HistoryEntry& entry : entries_) {
    entry.input.commands.reserve(usual_commands);
    entry.projection.resize(projection_size);
  }
  keyframes_.start(first, capacity_ / interval_ + 4);
}

Result<> History::stage(const Simulation& simulation, bool restarts) {
  restart_staged_ = restarts;
  keyframe_staged_ = restarts || simulation.tick() % interval_ == 0;
  return keyframe_staged_ ? keyframes_.stage(simulation) : Result<>();
}

void History::commit() noexcept {
  if (keyframe_staged_) keyframes_.commit();
  ++newest_;
  oldest_ = restart_staged_ ? newest_ : std::max(oldest_, newest_ - capacity_ + 1);
  keyframes_.forget_before(oldest_);
}

void History::discard_after(Tick tick) noexcept {
  newest_ = tick;
  keyframes_.forget_after(tick);
  extra_.forget_after(tick);
}

Result<SeekStats> History::rebuild(Simulation& simulation, Tick target, bool on_branch) const {
  simulation.rules = rules;
  const Tick own = keyframes_.tick_before(target);
  const Tick nearest = std::max(own, extra_.tick_before(target));
  const auto restore = [&]() -> Result<> {
    const std::scoped_lock alone(*reading_keyframe_);
    if (nearest != own) RWD_TRY(extra_.read(target, unpacked_));
    simulation.restore(nearest == own ? keyframes_.at_or_before(target) : unpacked_);
    return {};
  };
  const auto step = [&]() -> Result<Tick> {
    const HistoryEntry& entry = at(simulation.tick() + 1);
    RWD_LET(result, simulation.advance(entry.input));
    if (result.digest == entry.result.digest) return simulation.tick();
    return fail(Reason::Diverged, "tick {} came out differently when it was rebuilt.",
                simulation.tick());
  };
  return seek_to(target, on_branch ? std::optional(simulation.tick()) : std::nullopt, nearest,
                 restore, step);
}

Result<> History::save(const std::string& path, Header header) const {
  Simulation scratch;
  Keyframe first;
  RWD_TRY(rebuild(scratch, oldest_));
  RWD_TRY(scratch.capture(first));
  header.keyframe_interval = interval_;
  header.fingerprint = local_fingerprint();
  RWD_LET(writer, Writer::create(path, header, first));
  writer.wants_keyframe = [&](Tick tick) { return has_keyframe(tick); };
  const ShowState show = [&](const TakeState& take) {
    const std::scoped_lock alone(*reading_keyframe_);
    return show_keyframe(keyframes_.at_or_before(writer.last_tick()), take);
  };
  for (Tick tick = oldest_ + 1; tick <= newest_; ++tick)
    RWD_TRY(writer.append(at(tick).input, at(tick).result, show));
  return writer.finish();
}

}  // namespace rwd
